# Build from the project's root, after mvn package: docker build --file docker/Dockerfile .
FROM flink:2.2.1-java17

USER root
ADD dist/target/egoshift-*.tar.gz /opt/

RUN mv /opt/egoshift-* /opt/egoshift \
    && ln -s /opt/egoshift/bin/egoshift /usr/local/bin/egoshift \
    && mkdir -p /opt/flink/usrlib /state \
    && cp /opt/egoshift/egoshift-job.jar /opt/flink/usrlib/ \
    && chown flink:flink /state
USER flink
