# Three nodes and their database. In the unpacked package:
#
#   export TIDEMARK_TOKEN=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose -f deploy/compose.yaml up
name: tidemark

x-image: &image
  image: tidemark:0.1.0
  pull_policy: never

x-node: &node
  <<: *image
  environment:
    TIDEMARK_DB: jdbc:postgresql://postgres/tidemark?user=tidemark&password=${POSTGRES_PASSWORD:?}
    TIDEMARK_TOKEN: ${TIDEMARK_TOKEN:?}
    TIDEMARK_CONFIG: /opt/tidemark/cluster-config/production.conf
    TIDEMARK_CLUSTER_TLS: /var/lib/tidemark/tls
    TIDEMARK_JAVA_OPTS: -Xmx1g
  volumes: ["certificates:/var/lib/tidemark:ro"]
  depends_on:
    postgres: {condition: service_healthy}
    certificates: {condition: service_completed_successfully}
  # A node that the cluster has thrown out exits, and rejoins when it is started again.
  restart: unless-stopped
  stop_grace_period: 60s

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tidemark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tidemark]
      interval: 2s
      retries: 30
    restart: unless-stopped

  certificates:
    <<: *image
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    entrypoint: [sh, -c, "[ -e tls/tls.key ] || tidemark cluster certificates tls"]
    volumes: ["certificates:/var/lib/tidemark"]

  node1:
    <<: *node
    command: serve --http 0.0.0.0:7480 --cluster node1:7355
    ports: ["127.0.0.1:7480:7480"]
  node2:
    <<: *node
    command: serve --http 0.0.0.0:7480 --cluster node2:7355
    ports: ["127.0.0.1:7481:7480"]
  node3:
    <<: *node
    command: serve --http 0.0.0.0:7480 --cluster node3:7355
    ports: ["127.0.0.1:7482:7480"]

volumes:
  database:
  certificates:
