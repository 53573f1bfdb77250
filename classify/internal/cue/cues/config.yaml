# How to build, test, lint, run, install and release; versions, variables, ports and setup. See README.md.

- name: a command
  type: config
  weight: 0.8
  phrases: >-
    <command>

- name: a command to type
  type: config
  weight: 1.2
  phrases: >-
    ^ <command>, <command> $, : <command>, | <command>, ^ <command> —/:/|, — <command>, → <command>, ： <command>

- name: a shell block
  type: config
  weight: 1.5
  phrases: >-
    ¶code bash¶/sh¶/shell¶/zsh¶/console¶/powershell¶/pwsh¶/ps1¶/cmd¶/bat¶/fish¶/env¶/dotenv¶/make¶/makefile¶

- name: what to run
  type: config
  weight: 1.2
  phrases: >-
    run/rerun/execute/invoke/use/via/with/using/through <command>, run/rerun/execute <name>/<path>, ^ run/rerun/execute,
    ^ to run/build/test/start/install/regenerate/generate/deploy/release/publish/debug/update/format/lint/launch,
    always/then/must/should/can/please/and/first run, re-run, run from/with/via/it/them/in/locally,
    ejecuta/ejecutar/ejecute/correr/corre/executar/rodar/lancer/ausführen, запуск/запустить/запускать, ejecutá,
    ejecución, executa, exécuter, 运行, 执行, 実行, 실행, 跑, 走らせ

- name: commands
  type: config
  weight: 1.2
  phrases: >-
    command, script, make/makefile target, makefile, justfile, taskfile, task runner, cheat sheet, cheatsheet, tooling,
    toolchain, comando, befehle, команды, 命令, 脚本, 指令, コマンド, スクリプト, 명령

- name: building
  type: config
  weight: 1
  phrases: >-
    build, built with/by/via, rebuild, compile, recompile, compilation, cross-compile, bundling, packaging, codegen,
    code generation, regenerate, compilar/compilación/construir, сборка, 构建, 编译, 打包, ビルド, 빌드,
    build artifact/output

- name: setup
  type: config
  weight: 1.3
  phrases: >-
    set up, install, reinstall, installation, prerequisite, getting started, quick start, quickstart, clone,
    virtual environment, venv, virtualenv, activate, devcontainer, dev container, one-time,
    dev/development/local environment/env, local development/dev, system requirement, on path, on your/the path,
    instalar/instalación/instala/requisitos/entorno/instalação/ambiente, установка, ^ setup,
    dev/development/local/environment/project/initial setup, setup :/$/step/script/command, configurar el entorno,
    puesta en marcha, primeros pasos, dependencias, dependências, einrichtung, installieren, installer, prérequis,
    настройка, окружение, зависимости, ^ environment/env, 安装, 环境, 前置, 快速开始, 初始化, セットアップ,
    インストール, 環境, 前提, 설치, 환경, 설정 방법, 의존성, 依赖安装, 安装依赖, 环境准备, 導入, 事前準備, 準備,
    ^ bootstrap $, local bootstrap, editor/ide setup

- name: running tests
  type: config
  weight: 1.2
  phrases: >-
    run /the/all/a/only/just /unit/integration/e2e/full/single/specific/one/targeted/focused/relevant test/suite/benchmark,
    single/specific/one/all test, test suite/runner/command/run/filter, full suite, watch mode, with coverage,
    coverage report, smoke test, rodar/executar/ejecutar/correr /os/los/las testes/tests/pruebas, ^ running test,
    ^ run test, 运行测试, 跑测试, テスト実行, テストを実行, 执行测试, 单测命令, テストの実行, 테스트 실행

- name: linting and formatting
  type: config
  weight: 0.6
  phrases: >-
    lint, linter, formatter, typecheck, type check, type-checker, static analysis, auto-fix, autofix, auto-format,
    format check, pre-commit, pre-push, git hook, husky, clippy, eslint, prettier, ruff, mypy, rustfmt, gofmt, biome,
    golangci, rubocop, formatear, 格式化, 类型检查, 静态检查, フォーマット, 静的解析, 型チェック

- name: a check before finishing
  type: config
  weight: 1
  phrases: >-
    before /you/every/each/any/a commit/push/finish/submit/merge/opening/handoff/handing/completing/finalizing/pr/sending,
    after /making/any/every/each/all/your /code change/edit/modifying, must/should /all pass,
    ensure/sure /all/that test/check, quality gate/check, verification, validation step/command, definition of done,
    is/are/be/stay green, antes de /hacer commit/push/terminar, verificación/validación,
    before considering/declaring/calling/marking/presenting/claiming, before /a/any/every/each/opening/the pull request,
    pre-merge, /test/check/ci/lint/build must pass/succeed, zero warning, verify /your change, deben pasar,
    antes de /abrir/subir/entregar /un pr, <command> /must/should pass/succeed, sure/ensure <command>,
    <command> before/after, before /making/creating/opening /a pr/prs, run /the pre-commit, 提交前, 修改后, 验证, 必须通过, コミット前,
    変更後, 検証, 完成后, 改完, 通过测试, 通ること, パスする

- name: releasing
  type: config
  weight: 1
  phrases: >-
    release, publish, deploy, deployment, redeploy, version bump, bump /the version, tag /a/the release, git tag,
    staging, rollout, rollback, prerelease, app store, testflight, notarize, code signing, pypi, npm registry, homebrew,
    despliegue/desplegar/publicar, релиз, versioning, cut a release, release process/workflow, implantação, déploiement,
    деплой, 发布, 部署, 发版, 上线, リリース, デプロイ, 배포, 版本号, 公開, 릴리스

- name: continuous integration
  type: config
  weight: 0.6
  phrases: >-
    ci, github action, continuous integration, ci job/pipeline/workflow, jenkins, circleci, buildkite, 流水线

- name: a variable
  type: config
  weight: 0.8
  phrases: >-
    <variable>

- name: environment variables
  type: config
  weight: 1.3
  phrases: >-
    env/environment var/variable/file, dotenv, set/export/unset/require/setting <variable>, ^ <variable> :/|/=/—/$,
    variables de entorno/ambiente, 环境变量, 環境変数, 환경 변수, ^ variable/var/env |, | variable/var/env |,
    ^ 变量/変数 |

- name: settings
  type: config
  weight: 0.4
  phrases: >-
    config, configure, configuration, setting, default to/is, default :, flag, <flag>, enable, disable, override,
    optional, api key, credential, configuración/configurar, 配置, 默认, 設定, 설정

- name: a version
  type: config
  weight: 0.8
  phrases: >-
    minimum /supported version, msrv, or later/newer/higher, lts, pinned, version requirement,
    node/nodejs/python/java/jdk/go/rust/ruby/php/xcode/pnpm/sdk <number>/<version>/version, versión, 版本, バージョン

- name: the package manager
  type: config
  weight: 0.9
  phrases: >-
    package manager, lockfile, lock file, pnpm, npm, yarn, bun, uv, pip, poetry, conda, corepack, nvm, mise, nix,
    gradle, maven, cmake, bazel, gestor de paquetes, use/using /only pnpm/npm/yarn/bun/uv/poetry/pip/cargo/just/make,
    not/never npm/yarn/pip/pnpm, 包管理, パッケージマネージャ, package management

- name: servers and ports
  type: config
  weight: 0.9
  phrases: >-
    port <number>/<name>/:/|/$, localhost, dev/development/local/preview server,
    start/restart/stop/launch /the/a server/app/service/stack, hot/live reload, docker, emulator, simulator, locally,
    listen/serve/available on/at, from /the repo/repository/project root, puerto, levantar/iniciar/arrancar,
    docker compose, hosted on, cloudflare page, vercel, netlify, heroku, servidor, startup order, 端口, 启动, 本地,
    ポート, 起動, ローカル, 开发服务器, 開発サーバ

- name: a requirement
  type: config
  weight: 0.3
  phrases: >-
    ^ require/need, require <name>/<path>/a/an, must be installed/running/set/available, is/are required, requiere,
    need/require docker/network/credential/key/postgres/redis/xcode, 需要, 必要, 需要安装

- name: development
  type: config
  weight: 0.4
  phrases: >-
    development, dev, debug, profiling, benchmark, desarrollo, 开发, 调试, 開発, デバッグ

- name: a version number
  type: config
  weight: 0.4
  phrases: >-
    <version>

- name: a required version
  type: config
  weight: 1.5
  phrases: >-
    node/nodejs/python/java/jdk/go/rust/ruby/php/xcode/pnpm/npm/yarn/bun/deno/dart/flutter/swift/net/elixir/gradle/cmake/toolchain/version/edition /:/=/≥/is <version>/<number>,
    <version>/<number> required/recommended/minimum, <version> or later/newer/higher/above, require <version>,
    <version> 以上

- name: a setup file
  type: config
  weight: 0.6
  phrases: >-
    <setup-file>

- name: a fact of the setup
  type: config
  weight: 1
  phrases: >-
    ^ package manager/management :, ^ build/test tool/system/runner/command/all :,
    ^ single/unit/all/e2e/integration test :,
    ^ runtime/environment/env/toolchain/node/python/version/build/test/lint/format/dev/install/run/start/typecheck/deploy/port/ci/linter/formatter/bundler/coverage/setup/clean/release/preview/watch/check/prerequisite/requirement :/：/|/—,
    ^ 构建/测试/安装/启动/ビルド/テスト/起動 ：/:

- name: a git command
  type: config
  weight: 0.3
  phrases: >-
    <git>
