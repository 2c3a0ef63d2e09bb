problem_format_version: 2025-09
type: pass-fail
name: Rows of Minions
uuid: b18bd501-bb24-4891-bc5c-1b37de10683e
source: CCF CSP 201609-3
limits:
  time_limit: 1.0
  memory: 256
