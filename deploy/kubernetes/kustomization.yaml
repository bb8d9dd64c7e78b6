# Before kubectl apply -k, put into this folder:
#   tls/        from: tidemark cluster certificates tls
#   secrets.env with TIDEMARK_DB, TIDEMARK_TOKEN and the variables that your configuration names
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [nodes.yaml, service.yaml]
images:
  - {name: tidemark, newName: tidemark, newTag: 0.1.0}
secretGenerator:
  - name: tidemark
    envs: [secrets.env]
  - name: tidemark-cluster-tls
    files: [tls/ca.crt, tls/tls.crt, tls/tls.key]
    # Nodes with old and new certificates cannot mix, so new ones must not start a rolling update.
    options: {disableNameSuffixHash: true}
