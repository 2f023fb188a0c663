# Add to .gitlab-ci.yml in a project that has bench in its devDependencies (docs/install.md).
# Change the suites and the harness to your own. Then add a nightly pipeline schedule, and ANTHROPIC_API_KEY as a
# masked CI/CD variable.
# The job fails when the tasks got worse than in bench-history/. So run the suites once, and commit that folder.
bench:
  image: node:24
  timeout: 2h
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
    - if: $CI_PIPELINE_SOURCE == "web"
  parallel:
    matrix:
      - SUITE: [bugfix, features]
  before_script:
    # The runner must allow user namespaces, or bench refuses the run (docs/sandboxes.md).
    - apt-get update
    - apt-get install -y bubblewrap
    - npm ci
    - npm install --global @anthropic-ai/claude-code@2.1.358
  script:
    - npx --no-install bench run --suite "$SUITE" --baseline history --budget-usd 20 --output reports/junit.xml
  # This runs after a failed job too.
  after_script:
    - npx --no-install bench report .bench/results/*/ --output reports/report.html
    - npx --no-install bench report --output reports/trials.csv
    - npx --no-install bench compare history .bench/results --output reports/comparison.md
  artifacts:
    name: bench-$SUITE
    when: always
    expire_in: 30 days
    paths:
      - reports/
      # Commit this to make the run the new baseline.
      - bench-history/
    reports:
      junit: reports/junit.xml
