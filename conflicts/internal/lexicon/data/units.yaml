# What may follow a number: by dimension, then by how many of the dimension's base it is worth.
units:
  time:
    0.001: ms, millisecond, msec, 毫秒
    1: s, sec, second, segundo, 秒
    60: m, minute, mins, minuto, 分钟, 分
    3600: h, hr, hour, hora, 小时, 時間
    86400: d, day, día, 天, 日
    604800: week, semana, 周
    2592000: month, mes
    31536000: year, año, 年
  size: # Guidance does not tell kB from KiB.
    1: byte
    1024: kb, kib, kilobyte
    1048576: mb, mib, mi, megabyte
    1073741824: gb, gib, gi, gigabyte
  share:
    1: "%, percent, per cent, ％"
  width:
    1: character, char, column, col, caracteres, carácter, 字符, 个字符, 文字
  height:
    1: line, loc, línea, 行
  indent:
    1: space, espacio, 空格, 个空格, スペース
  pixels:
    1: px, pixel, pt, dp
  count:
    1: time, x, veces, 次, 回
    1000: k
