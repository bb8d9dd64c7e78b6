# One member on loopback that looks for no others and reports to nobody.
hazelcast:
  cluster-name: bench
  properties:
    hazelcast.local.localAddress: 127.0.0.1
    hazelcast.logging.type: log4j2
    hazelcast.phone.home.enabled: false
    hazelcast.socket.bind.any: false
    hazelcast.tcp.join.port.try.count: 1
    hazelcast.wait.seconds.before.join: 0
  network:
    interfaces:
      enabled: true
      interfaces: [127.0.0.1]
    port:
      port: @PORT@
      port-count: 1
      auto-increment: false
    rest-api:
      enabled: false
    join:
      auto-detection:
        enabled: false
      multicast:
        enabled: false
      tcp-ip:
        enabled: true
        member-list: ["127.0.0.1:@PORT@"]
