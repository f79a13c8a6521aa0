package parity

import (
	"cmp"
	"maps"
	"slices"
)

// ApplyToLongStay is Apply for a stay of several nights, whose price list may be the sum of its nights' lists.
// nights is the states of Stay.SingleNights, with this check applied; an entry may be nil. readings may be empty.
func (r *Rules) ApplyToLongStay(state *StayState, readings []*Reading, nights []*StayState) Outcome {
	former := state.SummedList
	state.SummedList = sumPriceLists(state.Stay, nights)

	update := r.update(state)
	update.apply(readings)

	if list := state.SummedList; list != nil && (former == nil || !list.saysTheSameAs(former)) {
		state.Baselines = nil
		for seller := range state.sellerSnapshots() {
			if seller.HotelSource == 0 {
				update.compareAndSettle(seller)
			}
		}
		update.openWhatIsLeft()
	}
	return update.outcome
}

// sumPriceLists adds up the lists of a stay's nights. It is nil unless each night has one, and some room is listed
// on the same terms for all of them.
func sumPriceLists(stay Stay, nights []*StayState) *Snapshot {
	var lists []*Snapshot
	for _, night := range nights {
		if night == nil || night.Snapshots.Of(Direct, PriceList) == nil {
			return nil
		}
		lists = append(lists, night.Snapshots.Of(Direct, PriceList))
	}
	if len(lists) == 0 {
		return nil
	}

	// A minimum stay goes by the arrival.
	lists[0] = lists[0].onSaleFor(stay.Nights)

	byTime := func(a, b *Snapshot) int { return cmp.Compare(a.At, b.At) }
	oldest, newest := slices.MinFunc(lists, byTime), slices.MaxFunc(lists, byTime)
	sum := &Snapshot{Channel: Direct, Source: PriceList, At: oldest.At, Origin: newest.Origin}

	if lists[0].MinNights > stay.Nights {
		sum.MinNights = lists[0].MinNights
		return sum
	}
	if slices.ContainsFunc(lists, func(list *Snapshot) bool { return list.SoldOut() && list.MinNights == 0 }) {
		return sum
	}

	sum.Offers = sumOffers(lists)
	if len(sum.Offers) == 0 {
		return nil
	}
	for i := range sum.Offers {
		sum.Offers[i].ReadAt, sum.Offers[i].Origin = newest.At, newest.Origin
	}
	sortOffers(sum.Offers)
	return sum
}

// sumOffers adds up, for each room and set of terms that every list has, its cheapest price in each.
func sumOffers(lists []*Snapshot) []Offer {
	sums := cheapestByProduct(lists[0], listedProduct)

	for _, list := range lists[1:] {
		next := cheapestByProduct(list, listedProduct)
		for product, sum := range sums {
			night, isListed := next[product]
			if !isListed {
				delete(sums, product)
				continue
			}

			sum.Price += night.Price
			sum.Unread = sum.Unread.mergedWith(night.Unread)
			if sum.PreTaxPrice == 0 || night.PreTaxPrice == 0 {
				sum.PreTaxPrice = 0
			} else {
				sum.PreTaxPrice += night.PreTaxPrice
			}
			sums[product] = sum
		}
	}
	return slices.Collect(maps.Values(sums))
}

// listedProduct is an offer's product, however a list spells its room.
func listedProduct(offer *Offer) Offer {
	product := offer.product()
	product.RoomLabel = LabelKey(product.RoomLabel)
	return product
}

func cheapestByProduct(snapshot *Snapshot, productOf func(*Offer) Offer) map[Offer]Offer {
	cheapest := make(map[Offer]Offer, len(snapshot.Offers))
	for _, offer := range slices.Backward(snapshot.Offers) { // dearest first, so that the cheapest stays
		cheapest[productOf(&offer)] = offer
	}
	return cheapest
}
