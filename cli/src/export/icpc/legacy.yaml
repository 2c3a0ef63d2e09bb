name: Rows of Minions
uuid: b18bd501-bb24-4891-bc5c-1b37de10683e
source: CCF CSP 201609-3
limits:
  memory: 256
