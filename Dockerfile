FROM rust:1.95-bookworm AS build
# For Binaryen.
RUN apt-get update && apt-get install --yes --no-install-recommends npm
WORKDIR /src
COPY . .
# What .cargo/config.toml says, since `openenv push` leaves out every name that begins with a dot.
ENV CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="--cfg erase_components"
# An upload also drops the scripts' permission to run.
RUN bash scripts/release

FROM debian:bookworm-slim
# Calls to a model use the system's certificate authorities, and this image has none.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/target/publish/store-manager /opt/store-manager
# Spaces run every container as this user.
USER 1000
EXPOSE 8000
CMD ["/opt/store-manager/store-manager", "serve", "--host", "0.0.0.0", "--port", "8000"]
