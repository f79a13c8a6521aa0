package api

import "github.com/stayparity/stayparity/internal/store"

// showAll is a list that is short enough to be one page.
func showAll[T, Shown any](items []T, show func(*T) Shown) store.List[Shown] {
	return store.MapList(store.List[T]{Items: items}, show)
}

func showEach[T, Shown any](items []T, show func(*T) Shown) []Shown {
	return showAll(items, show).Items
}
