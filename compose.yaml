# Needs POSTGRES_PASSWORD and STAYPARITY_SECRET_KEY, from the environment or from .env: see docs/operations.md.
services:
  stayparity:
    build: .
    restart: unless-stopped
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      STAYPARITY_DATABASE_URL: postgres://stayparity@postgres/stayparity?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
      STAYPARITY_SECRET_KEY: ${STAYPARITY_SECRET_KEY:?make one with openssl rand -base64 32}
      STAYPARITY_PUBLIC_URL:
      STAYPARITY_TRUSTED_PROXY:
      STAYPARITY_SMTP_URL:
      STAYPARITY_MAIL_FROM:
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stayparity
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=stayparity]
      interval: 2s
      retries: 30

volumes:
  database:
