# Why Baxter took one action.
string street
string action
string[] reasons
NetRun run
Gauge[] gauges
