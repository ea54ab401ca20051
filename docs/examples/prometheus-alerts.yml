groups:
  - name: sonde
    rules:
      - alert: McpServerDown
        expr: sonde_up == 0
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: 'The MCP server {{ $labels.server }} is down'
      - alert: McpServerUnhealthy
        expr: sonde_score < 80 and sonde_up == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'The MCP server {{ $labels.server }} scores {{ $value }}'
      - alert: McpCatalogChanged
        expr: increase(sonde_alerts_total{event="catalog-changed"}[15m]) > 0
        labels:
          severity: warning
        annotations:
          summary: 'The catalog of the MCP server {{ $labels.server }} changed'
