FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/ /usr/local/
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package grudgeball

FROM debian:bookworm-slim
# For a Redis behind TLS.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 grudgeball && install -d -o grudgeball -m 700 /data
COPY --from=build /source/target/release/grudgeball /usr/local/bin/
USER grudgeball
ENV GRUDGEBALL_LISTEN=0.0.0.0:8080 GRUDGEBALL_SSH_LISTEN=0.0.0.0:2222 GRUDGEBALL_DATA_DIR=/data
VOLUME /data
EXPOSE 8080 2222
ENTRYPOINT ["grudgeball"]
CMD ["serve"]
