apiVersion: v1
kind: Service
metadata:
  name: tidemark
spec:
  selector: {app.kubernetes.io/name: tidemark}
  ports:
    - {name: http, port: 7480, targetPort: http}
