# Each line is one meaning. Regular inflections need no entry.
synonyms:
  - use, utilize, rely on, stick to
  - write, written
  - keep, kept
  - build, built
  - run, execute, invoke
  - edit, modify, alter, touch, update
  - remove, delete
  - skip, bypass
  - mock, stub
  - throw, thrown, raise
  - manage, management
  - format, formatter
  - lint, linter
  - log, logger
  - indent, indentation
  - reply, respond, answer
  - install, installation
  - document, documentation, docs
  - force push, forcepush
  - hardcode, hard code
  - reexport, re export
  - manually, by hand
  - automatically, auto
  - pull request, pr, merge request
  - commit message, commit msg
  - subject, subject line, commit subject, commit title
  - main, main branch
  - lockfile, lock file
  - changelog, changelog.md
  - dependency, dep
  - docstring, doc comment
  - type hint, type annotation
  - barrel file, barrel export
  - environment variable, env var
  - database, db
  - directory, folder
  - repo, repository
  - this repo, this repository
  - the repo, the repository
  - rest of the repo, rest of the repository
  - file name, filename
  - e2e test, end to end test
  - e2e, end to end
  - coverage, test coverage, code coverage
  - line length, line width, print width, column limit
  - approval, approving review
  - dev server, development server
  - http call, http request, http client
  - async, asynchronous, async def
  - sync, synchronous
  - on by default, enabled by default
  - off by default, disabled by default
  - npm package, npm module # Neither chooses a package manager.
  - node, node.js, nodejs
  - java, jdk, openjdk
  - python, python3
  - postgres, postgresql
  - javascript, js
  - typescript, ts

# Two spellings of one command. The words on the left, in any place after the program, become those on the right.
aliases:
  git push -f: git push --force
  git commit -n: git commit --no-verify
  git add --all: git add -A
  npm i: npm install
  npm run test: npm test
  pnpm i: pnpm install
  pnpm run: pnpm
  yarn run: yarn
  pip3: pip
  python3: python
  python -m pip: pip
  docker-compose: docker compose
  docker compose down --volumes: docker compose down -v
