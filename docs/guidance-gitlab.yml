# A sample job for .gitlab-ci.yml. GitLab shows the report in the merge request.
guidance:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0 # --since and the rules on stale names need the history.
  script:
    - go install github.com/lore/lore/cmd/lore@latest
    - lore diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - lore check --agent all --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format gitlab >code-quality.json
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
