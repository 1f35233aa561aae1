"""The simulated Baxter behind the topics and services of the real one."""
