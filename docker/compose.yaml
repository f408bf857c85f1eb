# Neo4j, and chartgraph as a command beside it. See docs/server.md.
name: chartgraph

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${CHARTGRAPH_PASSWORD:?set it to a password of 8 or more letters and digits}
      NEO4J_server_memory_heap_max__size: ${CHARTGRAPH_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${CHARTGRAPH_PAGE_CACHE:-1g}
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      # Nothing is sent out, by the server or by Browser.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:;
        style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none';
        object-src 'none'; frame-ancestors 'none'; form-action 'self';
        connect-src 'self' http://127.0.0.1:7474 ws://localhost:7687 ws://127.0.0.1:7687
      # Queries and their errors can quote notes, so neither is logged.
      NEO4J_db_logs_query_enabled: "OFF"
      NEO4J_server_logs_debug_enabled: "false"
      NEO4J_server_logs_user_config: /chartgraph-logs.xml
    volumes:
      - graph:/data
      - ../chartgraph/server/logs.xml:/chartgraph-logs.xml:ro
    networks: [inside, published]
    healthcheck:
      # The password goes by a variable, since other users of the host can read a command line.
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 60s

  chartgraph:
    profiles: [command]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    user: ${CHARTGRAPH_USER:-1000:1000}
    environment:
      CHARTGRAPH_URI: bolt://neo4j:7687
      CHARTGRAPH_PASSWORD: ${CHARTGRAPH_PASSWORD}
    volumes:
      - state:/state
      - ${CHARTGRAPH_FILES:-${PWD}}:/work
    networks: [inside]
    depends_on:
      neo4j:
        condition: service_healthy

networks:
  inside:
    internal: true
  # Docker publishes no port of an internal network.
  published:

volumes:
  graph:
  state:
