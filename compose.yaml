# `docker compose up`, then open http://localhost:8080.
# The moderators' token: `docker compose exec game cat /data/mod-token`.
services:
  game:
    build: .
    restart: unless-stopped
    ports: ["8080:8080", "2222:2222"]
    environment:
      GRUDGEBALL_REDIS_URL: redis://redis:6379
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

volumes:
  redis:
