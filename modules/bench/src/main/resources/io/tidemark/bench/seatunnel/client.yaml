hazelcast-client:
  cluster-name: bench
  network:
    cluster-members: ["127.0.0.1:@PORT@"]
    auto-detection:
      enabled: false
  properties:
    hazelcast.logging.type: log4j2
