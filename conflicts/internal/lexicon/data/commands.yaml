commands:
  # Languages of code blocks whose lines are commands. A block with no language counts too.
  shells: [sh, bash, zsh, fish, shell, console, terminal, shell-session, powershell, pwsh, ps1, cmd, bat]

  # These run the command that follows them.
  wrappers:
    - sudo
    - time
    - env
    - npx
    - bunx
    - pnpx
    - pnpm exec
    - pnpm dlx
    - yarn dlx
    - bundle exec

  # These run a script of the project by its name.
  runners: [npm, pnpm, yarn, bun, make, just, task]

  # With these subcommands, running a package manager shows that it is the project's choice. Publishing, auditing and
  # global installs do not.
  picks: [install, add, ci, remove, run, test, build, dev, start, lint, sync]

  # These talk to the registry, and a ban on the package manager as a whole does not cover them.
  registry: [publish, view, info, pack, login, whoami, version, audit]

  # Two spellings of one command. The words on the left, in any position after the program, become those on the right.
  aliases:
    git push -f: git push --force
    git commit -n: git commit --no-verify
    git add --all: git add -A
    git clean --force: git clean -f
    npm i: npm install
    npm run test: npm test
    npm run start: npm start
    pnpm i: pnpm install
    pnpm run: pnpm
    yarn run: yarn
    bun i: bun install
    pip3: pip
    python3: python
    python -m pip: pip
    docker-compose: docker compose
    docker compose down --volumes: docker compose down -v
    rm --recursive: rm -r
    rm --force: rm -f
    python manage.py: manage.py
    ./manage.py: manage.py
    bin/rails: rails
    bin/rake: rake
    ./gradlew: gradlew
    ./mvnw: mvnw

  # What a command does, in the words that a rule would use.
  meanings:
    git push --force: force push
    git push --force-with-lease: force push
    git push origin main: push to main
    git push origin master: push to main
    git commit --amend: amend commits
    git commit --no-verify: skip hooks
    git push --no-verify: skip hooks
    git commit -s: sign off commits
    git rebase: rebase
    git stash: stash
    git merge --squash: squash
    gh pr merge: merge pull requests
    npm publish: publish
    cargo publish: publish
    npm install -g: install global dependencies
