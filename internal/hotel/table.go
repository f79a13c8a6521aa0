package hotel

// Table reads hotels.
//
// Deprecated: use All, Setups or MostUrgent.
var Table = hotels
