# Sets of options of which a project picks one. A project can add its own in .lore.yaml.
#
#   options  Spellings of one option are joined by "|". One that ends in "?" is also an everyday word, and counts only
#            when it is written as a name or stands beside the topic.
#   topic    The words that name the choice itself. Any other word narrows it: "camelCase for variables".
#   needs    topic:   an option counts only beside a topic word, in its sentence or its heading.
#            subject: a project may use several, so they exclude each other only for one named thing.
#   style    Each programming language has its own, so guides about different languages may differ.
#
# The package managers are in internal/guidance/shell/shell.yaml, and get their topic here.
families:
  # JavaScript
  JavaScript package manager:
    topic: package manager, package, dependency, install, manage, script, node, javascript, typescript, lockfile, add
  JavaScript runtime: {topic: runtime, needs: topic, options: "node, bun, deno"}
  JavaScript formatter:
    topic: format, javascript, typescript, style
    options: prettier, biome, dprint, oxfmt, standardjs
  JavaScript linter: {topic: "lint, javascript, typescript", needs: topic, options: "eslint, biome, oxlint, tslint, xo"}
  JavaScript test framework:
    topic: test, unit test, test runner, runner, test framework, test suite, javascript, typescript
    options: vitest, jest, mocha, jasmine, ava, node:test, bun:test, uvu, qunit
  browser test framework:
    topic: test, e2e test, e2e, browser test, browser, ui, runner, automation
    options: playwright, cypress, selenium, puppeteer, webdriverio, testcafe, nightwatch
  bundler: {topic: "bundle, bundler, build, build tool", needs: topic, options: "vite, webpack, rollup, esbuild, parcel?, rspack, tsup, turbopack, tsdown, rolldown"}
  monorepo tool: {topic: "build, orchestrate, orchestration, task runner", options: "turborepo|turbo?, nx, lerna, rush?, moonrepo"}
  UI framework: {topic: "ui, frontend, component, build, view", needs: subject, options: "react, vue, svelte, angular, solidjs|solid?, preact, lit?, ember?"}
  Node web framework: {topic: "http, server, web, api, backend, route, build", options: "express?|express.js, fastify, koa, hono, nestjs, hapi, elysia"}
  state library:
    topic: state, manage, store, global state, global, client, shared
    options: redux|redux toolkit, zustand, mobx, jotai, recoil, valtio, pinia, vuex
  data fetching library: {topic: "data, fetch, server, state, query, cache", options: "tanstack query|react query, swr, rtk query, apollo client, urql"}
  form library: {topic: "form, state, build", options: "react hook form, formik, final form, tanstack form"}
  schema library: {topic: "validate, schema, input, runtime, parse, data", options: "zod, yup, joi, valibot, ajv, superstruct, arktype, typebox, io-ts"}
  JavaScript ORM:
    topic: orm, database, query, access, data, sql, layer
    options: prisma, drizzle, typeorm, sequelize, knex, kysely, mikroorm|mikro-orm
  JavaScript HTTP client: {topic: "http, http call, request, client, api, network", options: "axios, fetch?|fetch api, ky, superagent, undici"}
  date library:
    topic: date, time, timestamp, format, parse, manipulation, arithmetic, math
    options: date-fns, day.js|dayjs, moment.js|momentjs|moment?, luxon, temporal?
  JavaScript logger: {topic: "log, structured", options: "pino, winston, bunyan, log4js"}
  styling approach:
    topic: style, css, utility class, class, component, utility, ui
    options: >-
      tailwind|tailwind css|tailwindcss, css modules, styled components, emotion?, css-in-js, sass|scss, vanilla extract,
      stylex, unocss, bem
  component library: {topic: "ui, component, primitive, design system, css, layout", options: "shadcn|shadcn/ui, material ui|mui, chakra|chakra ui, ant design|antd, mantine, bootstrap?, bulma, vuetify"}
  icon set: {topic: "icon, icon set", options: "lucide|lucide-react, heroicons, font awesome|fontawesome, material icons|material symbols, sf symbols, ionicons, octicons, phosphor, tabler, feather?, react-icons"}
  chart library: {topic: "chart, plot, graph, visualization", options: "recharts, chart.js, echarts, highcharts, nivo, victory?"}
  module system: {topic: "module system, module, package, import, format, javascript", options: "esm|es modules|ecmascript modules, commonjs|cjs"}
  export style: {topic: "export", options: "named export, default export"}
  import style: {topic: "import, path", options: "absolute import|absolute import path, relative import|relative import path"}
  React component style: {topic: "react, component, hook", options: "function component|functional component, class component|class based component"}
  Vue API style: {topic: "vue, component", options: "composition api, options api"}
  Next.js router: {topic: "route, next.js, page", options: "app router, pages router"}
  function style: {topic: "function", options: "arrow function, function declaration|function keyword"}
  script language: {topic: "language, write, implement", needs: subject, options: "typescript, javascript"}

  # Python
  Python package manager:
    topic: package manager, package, dependency, install, manage, python, environment, virtual environment, virtualenv, venv, add
  Python formatter: {topic: "format, python, style", needs: topic, options: "black?, ruff|ruff format, yapf, autopep8"}
  Python linter: {topic: "lint, python", needs: topic, options: "ruff, flake8, pylint"}
  Python type checker: {topic: "type checker, type check, typecheck, check, python, static", options: "mypy, pyright|basedpyright, pyre, pytype, ty, pyrefly"}
  Python test framework: {topic: "test, unit test, test runner, runner, test framework, test suite, python, function, class", options: "pytest, unittest|unittest.TestCase, nose|nose2"}
  Python HTTP client: {topic: "http, http call, client, api, network, outbound", options: "httpx, requests?, aiohttp, urllib3, urllib"}
  Python web framework: {topic: "web, api, http, server, backend, build", options: "django, flask, fastapi, litestar, tornado?, sanic"}
  Python ORM: {topic: "orm, database, query, access", options: "sqlalchemy, django orm, peewee, tortoise orm"}
  Django view style: {topic: "view, django", options: "class based, function based"}
  Python data class: {topic: "data, model, class, structure, schema", needs: subject, options: "pydantic, dataclass, attrs, typeddict, namedtuple, marshmallow, msgspec"}
  Python logger: {topic: "log, structured", options: "structlog, loguru"}
  Python path library: {topic: "path, filesystem, manipulation, operation", options: "pathlib, os.path"}
  Python string format: {topic: "string, format, interpolate", options: "f-string, str.format, percent formatting"}
  command-line library: {topic: "cli, parameter, parse, command line", options: "argparse, click?, typer, docopt"}
  data frame library: {topic: "dataframe, data frame, data, tabular, table", options: "pandas?, polars, dask"}
  plotting library: {topic: "plot, chart, figure, visualization", options: "matplotlib, plotly, altair, bokeh"}
  deep learning framework: {topic: "model, train, deep learning, neural network", options: "pytorch|torch, tensorflow, jax"}
  task queue: {topic: "background, job, queue, worker", options: "celery, rq, dramatiq, huey, sidekiq, resque, delayed job, bullmq"}
  docstring style:
    topic: docstring, format, python, convention
    needs: topic
    options: google|google style, numpy|numpy style|numpydoc, sphinx|sphinx style|restructuredtext|rst, epytext

  # Other languages
  Go logger: {topic: "log, structured, go", options: "slog|log/slog, zap, zerolog, logrus"}
  Go router: {topic: "http, router, route, web, server, handler", options: "gin, echo?, chi, fiber?, gorilla/mux, net/http"}
  Go database layer: {topic: "database, query, sql, orm, access", options: "gorm, sqlc, sqlx, ent"}
  Go assertion library: {topic: "test, assert", options: "testify, gomega, go-cmp, gotest.tools"}
  Rust async runtime: {topic: "async, runtime", options: "tokio, async-std, smol"}
  Rust error library: {topic: "error", needs: subject, options: "anyhow, thiserror, eyre, snafu"}
  Rust web framework: {topic: "http, web, server, api", options: "axum, actix|actix-web, rocket?, warp?"}
  Rust date library: {topic: "date, time", options: "chrono, jiff"}
  JVM build tool: {topic: "build, build tool, build system, dependency, java", options: "gradle, maven, sbt, bazel, ant?"}
  JVM test framework: {topic: "test, unit test, test framework", options: "junit, testng, spock, kotest"}
  JVM mocking library: {topic: "mock, test", options: "mockito, mockk, easymock"}
  JVM assertion library: {topic: "assert, test, matcher", options: "assertj, hamcrest, google truth|truth?, strikt"}
  JVM HTTP client: {topic: "http, http call, client, api, network", options: "retrofit, ktor client|ktor, feign, resttemplate, webclient"}
  JVM logger: {topic: "log, backend", options: "logback, log4j|log4j2, java.util.logging"}
  Kotlin formatter: {topic: "format, kotlin, style", needs: topic, options: "ktlint, ktfmt, diktat"}
  Android image loader: {topic: "image, load", options: "coil?, glide?, picasso, fresco"}
  JVM JSON library: {topic: "json, serialize, parse", options: "jackson, gson, moshi, kotlinx.serialization"}
  injection framework: {topic: "dependency, inject, di", options: "hilt, koin, guice"}
  injection style: {topic: "dependency, inject, di", options: "constructor injection, field injection, setter injection"}
  Android UI toolkit: {topic: "ui, screen, view, build, layout", options: "jetpack compose, xml layout|xml view"}
  Apple UI toolkit: {topic: "ui, screen, view, build", options: "swiftui, uikit"}
  Apple package manager: {topic: "dependency, package manager, manage", options: "swift package manager|spm|swiftpm, cocoapods, carthage"}
  Flutter state library: {topic: "state, manage", options: "riverpod, bloc, getx, provider?"}
  .NET test framework: {topic: "test, unit test, test framework", options: "xunit, nunit, mstest"}
  .NET data layer: {topic: "database, orm, data, access, query", options: "entity framework|entity framework core|ef core, dapper"}
  .NET mocking library: {topic: "mock, test", options: "moq, nsubstitute, fakeiteasy"}
  .NET JSON library: {topic: "json, serialize, parse", options: "System.Text.Json, Newtonsoft.Json|newtonsoft|json.net"}
  .NET logger: {topic: "log, structured", options: "serilog, nlog, log4net"}
  Ruby test framework: {topic: "test, unit test, test framework", options: "rspec, minitest"}
  Ruby linter: {topic: "lint, ruby, style, format", options: "rubocop, standardrb|standard ruby"}
  Ruby HTTP client: {topic: "http, http call, client, api", options: "faraday, httparty, rest-client, typhoeus, excon"}
  Ruby template language: {topic: "view, template", options: "erb, haml, slim?"}
  PHP test framework: {topic: "test, unit test, test framework, class", options: "phpunit, pest?"}
  PHP analyser: {topic: "static analysis, analyze, type, check", options: "phpstan, psalm, phan"}
  PHP template language: {topic: "view, template", options: "blade?, twig?, smarty"}
  C++ build system: {topic: "build, build system, build tool", options: "cmake, meson, bazel, autotools, scons"}
  C++ test framework: {topic: "test, unit test, test framework", options: "googletest|gtest|google test, catch2, boost.test"}
  C++ package manager: {topic: "dependency, package manager, manage, library", options: "vcpkg, conan"}
  C++ formatter: {topic: "format, c, c++, style", options: "clang-format, uncrustify, astyle"}
  C++ include guard: {topic: "header, guard", options: "pragma once|#pragma once, include guard|header guard"}

  # Style
  indentation: {style: true, topic: "indent, width", options: "tabs?|hard tabs|tabulaciones|tabuladores|制表符|タブ, spaces?|soft tabs|espacios?|空格?|个空格?|スペース?"}
  quotation marks:
    topic: string, quote, literal, string literal
    style: true
    options: single quote|single?|comillas simples|单引号|シングルクォート, double quote|double?|comillas dobles|双引号|ダブルクォート
  line ending: {topic: "line ending, newline, end, line, eol", options: "lf|unix line ending, crlf|windows line ending"}
  brace style: {style: true, topic: "brace, opening, curly, bracket", needs: topic, options: "same line|k&r|1tbs, own line|next line|new line|allman"}
  naming case:
    topic: name, case, casing
    style: true
    needs: subject
    options: >-
      camelCase|camel case|lowerCamelCase|lower camel case|小驼峰, PascalCase|pascal case|UpperCamelCase|upper camel case|大驼峰,
      snake_case|snake case|lower_snake_case|lowercase with underscores, kebab-case|dash-case|lowercase with hyphens,
      SCREAMING_SNAKE_CASE|UPPER_SNAKE_CASE|UPPER_CASE|ALL_CAPS|screaming snake case|upper snake case|CONSTANT_CASE|UPPER_SNAKE
  voice: {topic: "voice", options: "active voice, passive voice"}
  spelling:
    topic: spelling, spell, english, document, prose, text
    options: american english|us english|american spelling|us spelling|en-us|american?, british english|uk english|british spelling|uk spelling|en-gb|british?
  natural language:
    topic: language, user
    needs: subject
    options: >-
      english|inglés|inglês|englisch|anglais|英文|英语|英語, spanish|español|castellano, chinese|simplified chinese|mandarin|中文|简体中文|中国語,
      japanese|日本語|日语|japonés, korean|한국어, german|deutsch|alemán, french|français|francés, portuguese|portugués|brazilian portuguese|português,
      italian|italiano, russian, dutch, polish?, turkish, swedish, norwegian, danish, finnish, czech, ukrainian, vietnamese,
      thai, indonesian, hindi, arabic, hebrew, greek
  diagram tool: {topic: "diagram, draw", options: "mermaid, plantuml, graphviz, draw.io|drawio, excalidraw, ascii art"}
  documentation generator: {topic: "document, site, build, generate", options: "mkdocs, sphinx, docusaurus, vitepress, hugo, jekyll, mdbook"}
  system of units: {topic: "unit, measurement", options: "metric unit|si unit|metric system, imperial unit|imperial"}

  # Process
  merge strategy:
    topic: merge, pull request, strategy, land, commit
    needs: topic
    options: squash|squash merge|squash and merge, merge commit|no-ff|true merge, rebase merge|rebase and merge|fast forward|rebase?
  commit message style:
    topic: commit, commit message, subject, format, prefix, message, specification
    options: conventional commits|conventional commit format|semantic commit, gitmoji, plain sentence|free form|freeform|plain english sentence
  branching model: {topic: "branch, model, workflow, development", options: "trunk based|trunk based development, git flow|gitflow, github flow"}
  versioning scheme: {topic: "release, scheme", options: "semver|semantic versioning, calver|calendar versioning|calendar version|date based versioning"}
  release tool: {topic: "release, changelog, publish", options: "changesets, semantic-release, release-please, release-it"}
  update bot: {topic: "dependency, update, upgrade", options: "dependabot, renovate"}
  hook manager: {topic: "hook, manage", needs: topic, options: "husky, lefthook, pre commit, overcommit"}
  task runner: {topic: "task runner, runner", needs: topic, options: "make?|makefile, just?|justfile, taskfile, mage, rake"}
  version manager: {topic: "toolchain, manage, version manager, node, runtime", options: "nvm, fnm, volta, asdf, mise"}
  issue tracker:
    topic: issue, task, ticket, bug, track, tracker, file, report, backlog, work item
    options: jira, linear?, azure boards, github issues, gitlab issues, asana, trello, youtrack, shortcut?, bugzilla, beads
  CI service: {topic: "ci, pipeline, build, workflow", options: "github actions, gitlab ci, circleci, jenkins, travis|travis ci, buildkite, azure pipelines"}
  licence:
    topic: license, release, distribute
    needs: topic
    options: mit, apache|apache-2.0, gpl|gplv3|gpl-3.0, agpl|agpl-3.0, lgpl, bsd|bsd-3-clause, mpl|mpl-2.0, isc

  # Systems and data
  database: {topic: "database, store, data, engine, primary, persistence, relational", needs: subject, options: "postgres|postgresql, mysql, mariadb, sqlite, mongodb|mongo, dynamodb, sql server|mssql, oracle?, cockroachdb, cassandra"}
  cache: {topic: "cache, store", needs: subject, options: "redis, memcached, valkey"}
  message broker: {topic: "message, queue, event, broker, bus, publish", needs: subject, options: "kafka, rabbitmq, nats, sqs, pub/sub, pulsar"}
  search engine: {topic: "search, full text, index", options: "elasticsearch, opensearch, meilisearch, typesense, algolia, solr"}
  migration tool: {topic: "migration, schema, database, manage", options: "flyway, liquibase, alembic, goose?, golang-migrate, dbmate"}
  infrastructure tool: {topic: "infrastructure, iac, provision, resource, cloud, manage", options: "terraform, opentofu, pulumi, cloudformation, cdk|aws cdk, bicep"}
  manifest tool: {topic: "kubernetes, manifest, deploy, template", needs: subject, options: "helm, kustomize, jsonnet"}
  container engine: {topic: "container, image, build, engine, runtime", needs: topic, options: "docker, podman"}
  error tracker: {topic: "error, report, track, crash, monitor", options: "sentry, rollbar, bugsnag, honeybadger, crashlytics, airbrake, raygun"}
  monitoring service: {topic: "metric, monitor, dashboard, report, send", needs: subject, options: "prometheus, datadog, new relic, statsd, cloudwatch"}
  secret store: {topic: "secret, store, manage", needs: subject, options: "vault?|hashicorp vault, aws secrets manager|secrets manager, sops, doppler?, 1password"}
  configuration manager: {topic: "configure, provision, server, host, manage", options: "ansible, puppet?, chef?, saltstack"}
  reverse proxy: {topic: "proxy, reverse proxy, ingress, serve", needs: subject, options: "nginx, caddy, traefik, haproxy"}
  API style: {topic: "api, endpoint, service, expose, protocol", needs: subject, options: "rest?|restful, graphql, grpc, trpc, soap"}
  byte order: {topic: "byte order, encode, integer", options: "big endian|network byte order, little endian"}
  time zone: {topic: "store, timezone, time, timestamp, date, zone", options: "utc|gmt, local time|local timezone|local time zone"}
  time format: {topic: "format, time, timestamp, date, string, integer", options: "iso 8601|iso-8601|iso8601|rfc 3339|rfc3339, unix epoch|epoch|unix time|unix timestamp|epoch seconds|epoch milliseconds"}
  kind of key: {topic: "id, primary key, key, table, generate, column", options: "uuid|uuidv4|uuidv7|guid, ulid, cuid, nanoid, auto increment|autoincrement|auto incrementing integer|serial?|bigserial|sequential integer"}
  pagination: {topic: "paginate, list, endpoint, page, api", needs: topic, options: "cursor|cursor based|keyset, offset|offset based|page number"}
  password hash: {topic: "password, hash", options: "bcrypt, argon2|argon2id, scrypt, pbkdf2"}
  concurrency: {topic: "", needs: subject, options: "sync, async"}
