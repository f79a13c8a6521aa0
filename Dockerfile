FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/stayparity ./cmd/stayparity \
 && mkdir -m 0700 /out/data /out/tmp

# The binary holds its pages and time zones; it needs only the certificate authorities.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/stayparity /usr/bin/stayparity
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build --chown=65532:65532 /out/tmp /tmp
USER 65532:65532
ENV STAYPARITY_DATA=/data STAYPARITY_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/usr/bin/stayparity"]
CMD ["serve"]
