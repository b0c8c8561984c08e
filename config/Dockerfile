# From the top of the source: docker build -f config/Dockerfile -t cutdeck .
# docs/installing.md says how to run the image.

FROM rust:1.95-slim-bookworm AS build
# Luau, which runs game files, is written in C++.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends g++ && rm -rf /var/lib/apt/lists/*
WORKDIR /source
# Dockerfile.dockerignore lists what is copied.
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo install --locked --profile dist --path . --root /built

FROM debian:bookworm-slim
# The fonts draw Chinese, Japanese, Korean and emoji on cards. Pinned versions would vanish from Debian's archive.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/cutdeck --shell /usr/sbin/nologin cutdeck \
    && install -d -m 0700 -o cutdeck -g cutdeck /var/lib/cutdeck
COPY LICENSE-APACHE LICENSE-MIT docs/LICENSE-DejaVu.txt /usr/local/share/doc/cutdeck/
COPY --from=build /built/bin/cutdeck /usr/local/bin/

# The database and the saved token are in /var/lib/cutdeck.
ENV XDG_DATA_HOME=/var/lib
VOLUME /var/lib/cutdeck
# decks/ and config/ are read from here, if they are mounted.
WORKDIR /etc/cutdeck
USER 10001:10001
ENTRYPOINT ["cutdeck"]
