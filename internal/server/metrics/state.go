package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

const scrapeTimeout = 5 * time.Second

var (
	databaseUp   = prometheus.NewDesc("stayparity_database_up", "1 if the database answered this scrape.", nil, nil)
	hotels       = prometheus.NewDesc("stayparity_hotels", "Hotels of all accounts.", nil, nil)
	lastReading  = prometheus.NewDesc("stayparity_last_reading_timestamp_seconds", "When the newest price was read.", nil, nil)
	openFindings = prometheus.NewDesc("stayparity_open_findings", "Open findings.", []string{"trust"}, nil)
	deliveries   = prometheus.NewDesc("stayparity_deliveries", "Deliveries that are pending or have failed.", []string{"status"}, nil)
	overdue      = prometheus.NewDesc("stayparity_delivery_overdue_seconds", "How long the most overdue attempt has waited.", nil, nil)
)

// state is the figures that come from the database, and so are the same on every node.
type state struct {
	db  *store.DB
	now chrono.Clock
}

type figures struct {
	hotels, confirmed, seenTwice, seenOnce, pending, failed int64
	readAt, firstDue                                        chrono.Instant
}

func (state) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{databaseUp, hotels, lastReading, openFindings, deliveries, overdue} {
		descriptions <- description
	}
}

func (s state) Collect(metrics chan<- prometheus.Metric) {
	gauge := func(description *prometheus.Desc, value int64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	now := s.now()
	f, err := store.One(ctx, s.db, store.Unscoped, func(f *figures) []any {
		return []any{&f.hotels, &f.readAt, &f.confirmed, &f.seenTwice, &f.seenOnce, &f.pending, &f.failed, &f.firstDue}
	}, `SELECT count(*), coalesce(max(read_at), 0),
			coalesce(sum(open_confirmed), 0), coalesce(sum(open_seen_twice), 0), coalesce(sum(open_seen_once), 0),
			(SELECT count(*) FROM deliveries WHERE status = 'pending'),
			(SELECT count(*) FROM deliveries WHERE status = 'failed'),
			(SELECT coalesce(min(due_at), $1) FROM deliveries WHERE status = 'pending' AND started_at = 0)
		FROM hotels`, now)
	if err != nil {
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(hotels, f.hotels)
	gauge(lastReading, f.readAt.Time().Unix())
	gauge(openFindings, f.confirmed, "confirmed")
	gauge(openFindings, f.seenTwice, "seen_twice")
	gauge(openFindings, f.seenOnce, "seen_once")
	gauge(deliveries, f.pending, "pending")
	gauge(deliveries, f.failed, "failed")
	gauge(overdue, int64(max(now.Sub(f.firstDue), 0)/time.Second))
}
