# Numbers that a project fixes once.
#
#   names      A statement is about the setting if it has one of these.
#   also       Further words that say no more than that. Any other word names what the setting is for.
#   dimension  Of its unit, which may be left out.
#   needs      subject: a project has many, so a statement must say which.
settings:
  commit subject length: {names: subject, also: "commit, commit message, length, long, limit", dimension: width}
  line length: {names: "line length, line, wrap", also: "code, length, long, limit, width", dimension: width}
  coverage: {names: coverage, also: "threshold, meet, target, package, line, overall, maintain", dimension: share}
  timeout: {names: timeout, also: "default, client", dimension: time, needs: subject}
  port: {names: "port, localhost", also: "listen, http, open, serve, default", needs: subject}
  retries: {names: retry, also: limit, dimension: times, needs: subject}
  approvals: {names: approval, also: "pull request, merge"}
  indentation: {names: indent, also: "width, code", dimension: indent}
  file length: {names: "file, module", also: "length, long, limit, size, source", dimension: height}
  function length: {names: "function, method", also: "length, long, limit, size", dimension: height}

# What may follow a number: by dimension, then by how many of the dimension's base it is worth.
units:
  time: {0.001: "=ms, millisecond", 1: "=s, sec, second", 60: "=m, minute, =mins", 3600: "=h, hour", 86400: day}
  size: {1: byte, 1024: "kb, kib", 1048576: "mb, mib", 1073741824: "gb, gib"}
  share: {1: "%, percent"}
  width: {1: "character, char, column"}
  height: {1: "line, loc"}
  indent: {1: space}
  times: {1: "=times, attempt"}

numbers: {1: =one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve}
