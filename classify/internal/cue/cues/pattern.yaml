# What the project is, its structure and architecture, and its conventions. See README.md.

- name: what the project is
  type: pattern
  weight: 1
  phrases: >-
    overview, introduction, ^ about/purpose/background, what this/it is,
    this/the repo/repository/project/package/crate/library/directory/module/app is/contain/provide/implement/hold,
    is a/an, tech/technology stack, ^ stack, framework, written in, monorepo, feature, glossary, terminology, concept,
    domain, proyecto, descripción, visión, 概述, 简介, 技术栈, 项目, 概要, 技術スタック, 개요,
    this file/document provide/describe/give/contain/cover

- name: structure
  type: pattern
  weight: 1.1
  phrases: >-
    structure, layout, organization, organisation, directory, folder, key/important file, repo/repository/code/file map,
    entry point, entrypoint, where to look/find, live/located/defined/stored/belong/go/reside in/under/at, contain, ├,
    └, module, crate, package, estructura/carpeta/directorio/estrutura, структура, 结构, 目录, 模块, 入口, 位于, 構成,
    構造, ディレクトリ, 配置, 구조

- name: a path and its role
  type: pattern
  weight: 1
  phrases: >-
    ^ <path>, | <path>, : <path> $, — <path>, ： <path>

- name: a path
  type: pattern
  weight: 0.2
  phrases: >-
    <path>

- name: a name from the code
  type: pattern
  weight: 0.3
  phrases: >-
    <name>

- name: a name and its role
  type: pattern
  weight: 0.6
  phrases: >-
    ^ <name>, | <name>

- name: architecture
  type: pattern
  weight: 0.9
  phrases: >-
    architecture, architectural, design, layer, component, data flow/model, pipeline, lifecycle, boundary, abstraction,
    invariant, contract, interface, protocol, responsible for, source of truth, dependency injection, state management,
    adapter, provider, registry, →, arquitectura/capa/diseño, 架构, 设计, 组件, 职责, 分层, 数据流, アーキテクチャ,
    設計, 責務, 아키텍처

- name: a convention
  type: pattern
  weight: 1.1
  phrases: >-
    convention, code/coding style/standard/guideline/quality/rule, style, pattern, idiom, idiomatic, best practice,
    standard, consistent, convenciones/convención/estilo/patrones/padrões, 规范, 约定, 风格, 規約, スタイル, 규칙,
    컨벤션

- name: naming and layout of code
  type: pattern
  weight: 1.1
  phrases: >-
    naming, named, name, camelcase, pascalcase, kebab-case, lowercase, uppercase, prefix, suffix, indent, indentation,
    space, tab, semicolon, single/double quote, trailing comma, line length/width, import, alphabetical,
    nombres/nomenclatura, 命名, 缩进, インデント

- name: how to write code
  type: pattern
  weight: 0.6
  phrases: >-
    function, method, class, struct, enum, trait, type, variable, constant, parameter, argument, field, property, prop,
    hook, generic, annotation, type hint, return, async, immutable, helper, wrapper, constructor, exception,
    error handling, logging, logger, función/funciones/clase/tipos, 函数, 类型, 变量, 接口, 方法, 関数, 型, クラス

- name: what to use
  type: pattern
  weight: 0.6
  phrases: >-
    ^ use/prefer/favor/favour/keep/follow/avoid/reuse/put/place/define/wrap/add/write/name/include/implement/extend,
    prefer, instead of, rather than, use <name>, usa/usar/preferir/mantener,
    must /not use/be/have/include/follow/implement, should /not use/be/have/include/follow, 使用, 优先, 统一, 保持,
    を使

- name: the application's parts
  type: pattern
  weight: 0.5
  phrases: >-
    api, endpoint, route, handler, controller, service, schema, database, table, query, migration, model, event,
    request, payload, frontend, backend, client, ui, page, view, css, theme, color, button, i18n, translation,
    accessibility, auth, authentication, 页面, 数据库, 前端, 后端, 路由, 画面

- name: how tests are written
  type: pattern
  weight: 0.6
  phrases: >-
    mock, stub, fixture, assert, assertion, table-driven, test name/file/case/helper/double/data,
    write/add /a/new/unit/regression test, snapshot, colocate, co-locate, arrange, tdd, edge case, cover, 用例, モック

- name: documentation
  type: pattern
  weight: 0.6
  phrases: >-
    documentation, doc, docstring, jsdoc, comment, readme, changelog, changeset, adr, markdown, see <path>, license,
    header, documentación/comentarios, 文档, 注释, ドキュメント, コメント

- name: commits and pull requests
  type: pattern
  weight: 0.9
  phrases: >-
    commit message/subject/title/format/body/type/convention/guideline/style, conventional commit, pull request, pr,
    branch, imperative, squash, rebase, reviewer, contributing, contribution, issue number/link, feat, chore,
    signed-off, co-authored, rama, mensajes de commit, 提交信息, 分支, コミットメッセージ, ブランチ, 커밋

- name: security and compatibility
  type: pattern
  weight: 0.5
  phrases: >-
    security, secret, sanitize, validate, hardcode, hard-code, backward, compatibility, breaking change, public api,
    performance, dependency, generated, seguridad, 安全, 兼容, 性能, セキュリティ

- name: sample code
  type: pattern
  weight: 1
  phrases: >-
    ¶code ts¶/typescript¶/tsx¶/js¶/javascript¶/jsx¶/python¶/py¶/go¶/rust¶/java¶/kotlin¶/swift¶/c¶/cpp¶/csharp¶/ruby¶/php¶/dart¶/elixir¶/sql¶/html¶/css¶/vue¶/mermaid¶/markdown¶/md¶/json¶

- name: how errors are handled
  type: pattern
  weight: 1.2
  phrases: >-
    error handling, handle/wrap/log/return/propagate/raise/throw/surface /an/the/all error/exception/failure,
    fail fast/loudly/closed/early/gracefully, never/not/don't/avoid/no /fail/silently swallow/panic/silent/silently,
    failure path/case, error path/case/message/type/code/state, failing test, manejo de errores, ^ error/exception $,
    resilience, fault tolerance, fall back to, graceful degradation, must/should never/not crash/fail/panic/throw/block,
    wrap /every/each/all error, error boundary/class/response, prevent/avoid /a race, 错误处理, 异常处理, エラー処理, エラーハンドリング

- name: a description
  type: pattern
  weight: 0.4
  phrases: >-
    is/are stored/loaded/generated/registered/handled/implemented/managed/used/built/kept/named/called/exported/rendered,
    handle, provide, expose, implement, represent, manage, support, implementa/contiene/gestiona, 负责, 提供, 实现,
    存储, 保存, 実装, 管理
