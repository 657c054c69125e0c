# podman build -t holdfast .
# podman run --rm -v "$PWD:/work:ro,z" holdfast check job-artifacts
FROM docker.io/library/maven:3-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -DskipTests -Pbundle package \
  && mkdir /opt/holdfast \
  && tar -xzf target/holdfast-*-linux-*.tar.gz -C /opt/holdfast --strip-components=1

# The bundle has its own Java. It needs glibc and a shell, and the Prow step needs bash.
FROM docker.io/library/debian:stable-slim
COPY --from=build /opt/holdfast /opt/holdfast
# A container runs once, so a class-data archive would cost more than it saves.
ENV PATH=/opt/holdfast/bin:$PATH HOLDFAST_ARCHIVE=off XDG_CACHE_HOME=/tmp
USER 1001
WORKDIR /work
ENTRYPOINT ["holdfast"]
