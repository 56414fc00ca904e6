package importer

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/cluster"
	"whywait/core/internal/scenario"
	"whywait/core/internal/slurm/value"
)

// addStates takes out of use the nodes that are, and puts back those that only slurm.conf has out.
func (p *paste) addStates(d *draft) {
	var changes []string
	hosts := map[string][]string{}
	for _, configured := range d.parsed.Nodes {
		n, change := p.nodes[configured.Name], ""
		switch {
		case n == nil || (n.use == unknownUse && n.out == ""):
		case n.out == "RESERVED" && len(p.reservations) == 0:
			change = "State=DRAIN Reason=reserved"
			p.note(Assumed, "reserved nodes stay out of use. `scontrol show reservation` would say for whom, and until when.")
		case n.out == "DOWN" || n.out == "DRAIN":
			change = "State=" + n.out + " " + scenario.Command("Reason="+cmp.Or(n.reason, "cause not shown"))
		case configured.State != "":
			change = "State=RESUME"
		}
		if hosts[change] == nil && change != "" {
			changes = append(changes, change)
		}
		hosts[change] = append(hosts[change], configured.Name)
	}
	for _, change := range changes {
		d.add(event{do: "scontrol update NodeName=" + scenario.Command(cluster.Compress(hosts[change])) + " " + change})
	}
}

const reservationFlags = `MAINT OVERLAP FLEX ANY_NODES MAGNETIC NO_HOLD_JOBS_AFTER_END HOURLY DAILY WEEKDAY WEEKEND WEEKLY REPLACE REPLACE_DOWN TIME_FLOAT`

// addReservations makes each reservation anew. Jobs that were running before it came are no obstacle.
func (p *paste) addReservations(d *draft) {
	slices.SortStableFunc(p.reservations, func(a, b reservation) int { return len(b.pairs) - len(a.pairs) })
	for _, r := range p.reservations {
		name, nodes := r.pairs[0].Value, r.get("Nodes")
		from, _ := p.date(r.get("StartTime"))
		until, _ := p.date(r.get("EndTime"))
		found, err := d.parsed.FindNodes(nodes)
		switch {
		case slices.Contains(d.reservations, name):
			continue
		case !d.knowsClock || from == 0 || until <= max(from, d.now) || err != nil || (found == nil && r.get("Licenses") == ""):
			p.note(LeftOut, "the reservation in %s, which is over, or whose times or nodes the files do not settle.", r.at)
			continue
		}
		flags := []string{"IGNORE_JOBS"}
		for _, flag := range value.List(r.get("Flags")) {
			if among(flag, reservationFlags) {
				flags = append(flags, flag)
			} else if flag == "ALL_NODES" && len(found) == len(d.parsed.Nodes) {
				nodes = "ALL"
			}
		}
		if len(d.reservations) > 0 && !slices.Contains(flags, "MAINT") {
			flags = appendNew(flags, "OVERLAP")
		}
		if from < d.now {
			flags = append(flags, "FORCE_START")
		}
		o := options{"scontrol", "create", "reservation", "ReservationName=" + name, "StartTime=" + formatDate(max(from, d.start)), "EndTime=" + formatDate(until)}
		o.add("Nodes=", nodes)
		o.add("Licenses=", r.get("Licenses"))
		o.add("Flags=", strings.Join(flags, ","))
		p.addAccess(&o, r)
		d.reservations = append(d.reservations, name)
		d.add(event{at: d.since(d.now), do: scenario.Command(o...)})
	}
}

func (p *paste) addAccess(o *options, r reservation) {
	o.add("Accounts=", r.get("Accounts"))
	users := r.get("Users")
	if users+r.get("Accounts") == "" {
		users = "root"
		for _, id := range p.order {
			if v := &p.records[id].values; v[reservationName] == r.pairs[0].Value {
				users = strings.Join(appendNew(value.List(users), nameOf(withoutParentheses(v[user]))), ",")
			}
		}
		p.note(Assumed, "the reservation in %s is only for those whose jobs name it.", r.at)
	}
	o.add("Users=", users)
	if r.has("CoreIDs") {
		p.note(NotModelled, "A reservation of some cores is not modelled: the one in %s takes its nodes whole.", r.at)
	}
}
