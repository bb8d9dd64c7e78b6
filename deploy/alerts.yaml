# Prometheus rules for a job named "tidemark" that scrapes /metrics of every node, with a token of scope "read".
# Each node reports the gauges of the whole cluster, so the rules take the maximum over the nodes.
groups:
  - name: tidemark
    rules:
      - alert: TidemarkNodeDown
        expr: up{job="tidemark"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer. The other nodes have taken over its work."
      - alert: TidemarkAway
        expr: absent(tidemark_status_up == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No node is running, or none can reach Tidemark's database.
      - alert: TidemarkFailed
        expr: max by (kind, name) (tidemark_failed) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The {{ $labels.kind }} {{ $labels.name }} has stopped. tidemark status gives cause and remedy."
      - alert: TidemarkKeepsFailing
        expr: sum by (kind, name) (increase(tidemark_failures_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.kind }} {{ $labels.name }} fails again and again."
      - alert: TidemarkSubscriberBehind
        expr: max by (kind, name, subscriber) (tidemark_lag_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.subscriber }} is {{ $value | humanizeDuration }} behind {{ $labels.name }}."
      - alert: TidemarkSubscriberEnded
        expr: max by (kind, name, subscriber) (tidemark_subscriber_ended) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.subscriber }} stayed away from {{ $labels.name }} too long, and must start over."
      - alert: TidemarkFloorHeld
        # Measured from the last load, and above the default safety of a day for date fields.
        expr: max by (name) (tidemark_floor_age_seconds - tidemark_last_load_age_seconds) > 3 * 86400
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "The floor of {{ $labels.name }} is days old. tidemark status names a session that holds it."
      - alert: TidemarkQueueLarge
        expr: max by (kind, name) (tidemark_queue_bytes) > 50 * 2^30
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The queue of {{ $labels.name }} holds {{ $value | humanize1024 }}B."
      - alert: TidemarkRowsQuarantined
        expr: max by (name) (tidemark_quarantined_rows) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} rows wait in the error stack of {{ $labels.name }}."
      - alert: TidemarkStoreDiffers
        expr: max by (name) (tidemark_verify_differences) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} differs from its source. Run tidemark verify --repair."
