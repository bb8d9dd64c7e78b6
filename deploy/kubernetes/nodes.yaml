# Nodes keep nothing on disk and find each other through the database, so they need no stable names.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tidemark
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: tidemark}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tidemark}
    spec:
      automountServiceAccountToken: false
      # The service would otherwise set variables named TIDEMARK_*.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: tidemark}
      containers:
        - name: tidemark
          image: tidemark
          args: [serve, --http, "0.0.0.0:7480", --cluster, "$(POD_IP):7355", --cluster-tls, /etc/tidemark/tls]
          envFrom:
            - secretRef: {name: tidemark}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: TIDEMARK_CONFIG, value: /opt/tidemark/cluster-config/production.conf}
            - {name: TIDEMARK_JAVA_OPTS, value: -Xmx1g}
          ports:
            - {name: http, containerPort: 7480}
            - {name: cluster, containerPort: 7355}
          # A node listens only once it has joined, which it tries for two minutes.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # Lets the service drop this pod before it refuses calls.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/tidemark/tls, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tls
          secret: {secretName: tidemark-cluster-tls, defaultMode: 288} # 0440
        - name: tmp
          emptyDir: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tidemark
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: tidemark}
