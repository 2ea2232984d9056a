# The settings of the job and of notify. See docs/settings.md.
bootstrap-servers: kafka:19092
window: 1d
alertmanager: http://alertmanager:9093
