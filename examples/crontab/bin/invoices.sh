#!/bin/sh
# Adds a line for each order. Under dawnpost, a late or repeated run still names the time that it was due.
set -eu
due=${DAWNPOST_DUE_AT:-$(date -u +%FT%TZ)}
awk -F, -v due="$due" 'NR > 1 { print due "," $2 "," $3 }' data/orders.csv >> out/invoices.csv
echo "Billed the orders as of $due."
