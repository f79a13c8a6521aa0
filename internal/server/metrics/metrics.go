// Package metrics shows a node to Prometheus. No label names an account, a hotel or a URL.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// Metrics is one node's figures, and those of its database.
type Metrics struct {
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

// New reads the database only when it is scraped.
func New(db *store.DB, now chrono.Clock, version string) *Metrics {
	requests := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "stayparity_http_request_duration_seconds",
		Help:    "How long this node took to answer.",
		Buckets: []float64{.001, .005, .025, .1, .5, 2.5, 10, 60},
	}, []string{"route", "status"})

	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name:        "stayparity_build_info",
		Help:        "Always 1.",
		ConstLabels: prometheus.Labels{"version": version},
	})
	build.Set(1)

	registry := prometheus.NewRegistry()
	registry.MustRegister(
		requests,
		build,
		databaseFigures{db: db, now: now},
		collectors.NewDBStatsCollector(db.Pool(), "stayparity"),
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return &Metrics{registry: registry, requests: requests}
}

// CountRequest counts an answer under its route's pattern.
func (m *Metrics) CountRequest(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

// Handler serves GET /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}
