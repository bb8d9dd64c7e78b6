# Build in the unpacked package: docker build -f deploy/Dockerfile -t tidemark:0.1.0 .
FROM eclipse-temurin:17-jre-jammy

COPY bin /opt/tidemark/bin
COPY lib /opt/tidemark/lib
COPY drivers /opt/tidemark/drivers
COPY cluster-config /opt/tidemark/cluster-config
ENV PATH=/opt/tidemark/bin:$PATH

# The two commands make the class archives now, since the image is read-only when it runs.
RUN useradd --uid 10001 --home-dir /var/lib/tidemark --create-home tidemark \
  && tidemark --version \
  && tidemark serve --help >/dev/null

USER 10001
WORKDIR /var/lib/tidemark
EXPOSE 7480 7355
ENTRYPOINT ["tidemark"]
CMD ["serve", "--http", "0.0.0.0:7480"]
