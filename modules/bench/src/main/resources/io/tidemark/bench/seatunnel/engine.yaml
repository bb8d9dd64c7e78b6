# Checkpoints are so rare that none falls into a run.
seatunnel:
  engine:
    queue-type: blockingqueue
    slot-service:
      dynamic-slot: true
    telemetry:
      metric:
        enabled: false
    checkpoint:
      interval: 300000
      timeout: 300000
      storage:
        type: hdfs
        plugin-config:
          storage.type: hdfs
          fs.defaultFS: "file:///"
          namespace: "@FOLDER@/checkpoints/"
