# Add this job to .gitlab-ci.yml, and set the two NATURALINT variables.
naturalint:
  image: python:3.13
  variables:
    NATURALINT_URL: https://example.com/naturalint.git
    NATURALINT_REV: main
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - pip install "git+$NATURALINT_URL@$NATURALINT_REV"
  script:
    # GitLab shows how this report differs from the target branch's, so both cover all the code.
    - naturalint check . --format gitlab --fail-on never > gl-code-quality-report.json
    # Only what the merge request changed can fail it. In a merged results pipeline, the commit
    # also holds the target's newer work, so the source branch's is taken.
    - |
      if [ -n "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" ]; then
        head="${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
        naturalint check --diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA..$head"
      fi
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
