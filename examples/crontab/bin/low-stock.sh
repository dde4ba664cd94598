#!/bin/sh
awk -F, 'NR > 1 && $2 < 5 { print $1 }' data/stock.csv > out/to-order.txt
