# Build from the repository's root: docker compose -f docker/compose.yaml build
FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /source/
COPY chartgraph /source/chartgraph
RUN pip install --no-cache-dir /source && install -d -m 1777 /state

# compose.yaml runs it as you instead, so that it can read your notes and you its output.
USER 1000:1000
ENV HOME=/tmp CHARTGRAPH_HOME=/state/home
WORKDIR /work
ENTRYPOINT ["chartgraph"]
CMD ["--help"]
