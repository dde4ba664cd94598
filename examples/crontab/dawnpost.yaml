# The ten lines of ./crontab as jobs. Each command runs in this folder, and writes to out/. See docs/crontab.md.
schedule:
  timeZone: Europe/Berlin
# alerts: { email: ops@example.com }   # In place of MAILTO. It needs DAWNPOST_SMTP.

jobs:
  backup:
    description: Nightly copy of the shop's data
    # A % needs no backslash here.
    command: tar -czf out/backup-$(date +%F).tar.gz data
    verify: tar -tzf out/backup-$(date +%F).tar.gz | grep -q orders.csv
    cron: "15 3 * * *"
    expectedDuration: 10m
    deadline: "06:00"
    idempotent: true

  prune-backups:
    description: Keeps four weeks of backups
    command: find out -name 'backup-*.tar.gz' -mtime +28 -delete
    cron: "45 3 * * 0"
    expectedDuration: 1m
    idempotent: true

  invoices:
    description: Bills each customer, once a month
    # It is not idempotent, so it is never retried, and no due time starts twice.
    command: sh bin/invoices.sh
    cron: "0 6 1 * *"
    expectedDuration: 20m

  sales-report:
    description: The total for the morning meeting
    command: |
      awk -F, 'NR > 1 { sum += $3 } END { printf "%.2f EUR\n", sum }' data/orders.csv > out/sales.txt
    verify: test -s out/sales.txt
    cron: "30 7 * * 1-5"
    expectedDuration: 1m
    startingDeadline: 2h
    idempotent: true

  stock-feed:
    description: Stock levels for the marketplace
    # The job's lock does what flock did.
    command: cp data/stock.csv out/stock-feed.csv
    every: 15m
    from: finish
    expectedDuration: 2m
    idempotent: true

  low-stock:
    description: Lists what to order again
    command: sh bin/low-stock.sh
    cron: "*/5 * * * *"
    expectedDuration: 10s
    timeout: 60s
    alertAfter: 3

  disk-space:
    description: Fails if the disk is full
    command: |
      df -P . | awk 'NR == 2 && $4 < 1024 { print "The disk is full"; exit 1 }'
    cron: "@hourly"
    expectedDuration: 10s
    missed: none

  by-customer:
    description: Orders sorted for the support desk
    command: sort -t, -k2 data/orders.csv > out/by-customer.csv
    cron: "@daily"
    randomDelay: 30m
    expectedDuration: 5m
    memoryMb: 512
    cpuPercent: 50
    idempotent: true

  test-backups:
    description: Checks that every backup can be unpacked
    command: for f in out/backup-*.tar.gz; do gzip -t "$f" || exit; done
    cron: "0 4 * * 6"
    expectedDuration: 1h

  clear-cache:
    description: Empties the cache
    # @reboot has no due time to watch. What must run at every boot stays in the crontab.
    command: rm -rf out/cache
    every: 1d
    expectedDuration: 1m
    idempotent: true
