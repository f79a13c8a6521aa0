// Package connect connects an account to the providers of prices: its keys and their budgets, each hotel's
// links and plan, and the one way to make a paid request.
package connect

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations on keys and links.
type Service struct {
	DB      *store.DB
	Box     *secret.Box
	Network *source.Network
	Now     chrono.Clock
}

// connectable is the providers that take a key.
var connectable = slices.DeleteFunc(slices.Clone(providers.All), func(p *source.Provider) bool { return p.Connect == nil })

func providerNamed(name string) (*source.Provider, error) {
	if provider := providers.Named(name); slices.Contains(connectable, provider) {
		return provider, nil
	}
	return nil, fault.Missing("provider")
}

// ProviderInfo describes a provider, fully enough to build its forms from.
type ProviderInfo struct {
	Name        string          `json:"provider" example:"serpapi"`
	Title       string          `json:"title"`
	Reads       parity.Source   `json:"reads"`
	Paid        bool            `json:"paid" doc:"Each read and each search by name counts against the budget."`
	Lookup      source.Lookup   `json:"lookup,omitzero" enum:"search,list" doc:"How a hotel is found. Without one, its fields are typed in."`
	KeyFields   []ProviderField `json:"credentialFields"`
	HotelFields []ProviderField `json:"referenceFields"`
}

// ProviderField is one thing that a user fills in.
type ProviderField struct {
	Name   string `json:"name"`
	Label  string `json:"label"`
	Help   string `json:"help,omitzero"`
	Secret bool   `json:"secret,omitzero"`
}

func describe(p *source.Provider) ProviderInfo {
	form := func(fields source.Fields) (shown []ProviderField) {
		for _, f := range fields {
			shown = append(shown, ProviderField{f.Name, f.Label, f.Help, f.Secret})
		}
		return shown
	}
	return ProviderInfo{p.Name, p.Title, p.Reads, p.Paid, p.Lookup, form(p.Credentials), form(p.Hotel)}
}
