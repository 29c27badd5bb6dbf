# Neo4j with Yunhan's lexicon. Put NEO4J_PASSWORD in docker/.env, then:
#   docker compose -f docker/compose.yaml up -d
name: yunhan

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    # The image reads every other NEO4J_ variable as a setting, so NEO4J_PASSWORD stays outside.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, without a slash}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
      # A driver gives up on a frozen server after 2 s times 5, not after two minutes.
      NEO4J_server_bolt_connection__keep__alive: 2s
      NEO4J_server_bolt_connection__keep__alive__probes: "5"
      NEO4J_server_bolt_connection__keep__alive__streaming__scheduling__interval: 1s
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 15s
      timeout: 15s
      retries: 8
      start_period: 60s
    stop_grace_period: 2m

  load:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: ["neo4j", "load"]
    environment:
      YUNHAN_STORE: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
    depends_on:
      neo4j:
        condition: service_healthy
    restart: on-failure:3

volumes:
  data:
