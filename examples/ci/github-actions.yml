# Copy to .github/workflows/bench.yml in a project that has bench in its devDependencies (docs/install.md).
# Change the suites, the harness and the key to your own.
# The job fails when the tasks got worse than in bench-history/. So run the suites once, and commit that folder.
name: bench

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bench:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        suite: [bugfix, features]
    env:
      SUITE: ${{ matrix.suite }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Install the sandbox
        # Ubuntu 24.04 restricts the user namespaces that bubblewrap needs.
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install bench and the harness
        run: |
          npm ci
          npm install --global @anthropic-ai/claude-code@2.1.358
      - name: Run the suite
        id: run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: npx --no-install bench run --suite "$SUITE" --baseline history --budget-usd 20 --output reports/junit.xml
      - name: Write the summary and the page
        if: ${{ !cancelled() && steps.run.outcome != 'skipped' }}
        run: |
          npx --no-install bench report .bench/results/*/ --output reports/report.html
          npx --no-install bench compare history .bench/results --format markdown >> "$GITHUB_STEP_SUMMARY"
          npx --no-install bench report --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: bench-${{ matrix.suite }}
          # Commit this history to make the run the new baseline.
          path: |
            reports/
            bench-history/
