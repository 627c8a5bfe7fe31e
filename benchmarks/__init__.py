"""Speed as ratios from one run: `python -m benchmarks.NAME` prints a Markdown table."""
