package importer

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	ledger "whywait/core/internal/slurm/account"
)

// addAccounts fills the accounting database with what the jobs need of it, and makes up what the files lack.
func (p *paste) addAccounts(d *draft, jobs []*job, submissions []*submission) {
	if !d.parsed.Database {
		return
	}
	for _, s := range submissions {
		jobs = append(slices.Clip(jobs), s.asJobs()...)
	}
	byUser := map[string][]*association{}
	for _, a := range p.assocs {
		byUser[a.user] = append(byUser[a.user], a)
	}
	var qos []string
	for _, j := range jobs {
		a := p.associationOf(d, j, byUser)
		if j.qos == "" {
			j.qos = defaultQOS(d, j, a)
		}
		a.needed, a.allowed, qos = true, appendNew(a.allowed, j.qos), appendNew(qos, j.qos)
	}
	p.markNeeded()
	p.addQOS(d, qos)
	p.addAssociations(d)
	p.addUsage(d)
}

func (p *paste) associationOf(d *draft, j *job, byUser map[string][]*association) *association {
	user := cmp.Or(j.user, "user")
	var found *association
	for _, a := range byUser[user] {
		inPartition := slices.Contains(j.partitions, a.partition)
		if (j.account == "" || a.account == j.account) && (inPartition || (a.partition == "" && found == nil)) {
			found = a
		}
	}
	if found == nil {
		account := j.account
		if part := d.partitionOf(j); account == "" && part != nil && len(part.AllowAccounts) > 0 {
			account = strings.ToLower(part.AllowAccounts[0])
		}
		found = p.association(assocKey{cmp.Or(account, "others"), user, ""})
		if byUser[user] = append(byUser[user], found); !j.standIn {
			p.note(Assumed, "users may use the accounts that their jobs name, without limits and with equal shares. `sacctmgr -P show assoc` would settle it.")
		}
	}
	if found != byUser[user][0] || len(byUser[user]) > 1 {
		j.account = found.account
	}
	return found
}

func defaultQOS(d *draft, j *job, a *association) string {
	if part := d.partitionOf(j); part != nil && len(part.AllowQOS) > 0 && !slices.Contains(part.AllowQOS, "normal") {
		return strings.ToLower(part.AllowQOS[0])
	}
	if len(a.allowed) == 1 && a.settings != nil {
		return a.allowed[0]
	}
	return cmp.Or(strings.ToLower(a.settings.get("DefaultQOS")), "normal")
}

// markNeeded adds the accounts above those who have jobs, and all in them whose usage bears on fair share.
func (p *paste) markNeeded() {
	for _, a := range slices.Clone(p.assocs) {
		for above := a; above.needed && above.account != "root"; {
			name := above.account
			if above.user == "" {
				name = cmp.Or(above.parent, "root")
			}
			if above = p.association(assocKey{account: name}); above.needed {
				break
			}
			above.needed = true
		}
	}
	for _, a := range p.assocs {
		if account := p.byKey[assocKey{account: a.account}]; a.user != "" && a.usage > 0 && account != nil && account.needed {
			a.needed = true
		}
	}
}

func (p *paste) addQOS(d *draft, used []string) {
	names := slices.Clone(used)
	for _, part := range d.parsed.Partitions {
		names = appendNew(names, strings.ToLower(part.QOS))
	}
	for _, a := range p.assocs {
		for _, name := range append(slices.Clone(a.allowed), strings.ToLower(a.settings.get("DefaultQOS"))) {
			if a.needed {
				names = appendNew(names, name)
			}
		}
	}
	if len(p.qos) == 0 && d.parsed.Enforce.Limits {
		p.note(Assumed, "no QOS has limits. `sacctmgr -P show qos` would settle it.")
	}
	for _, q := range p.qos {
		if cut, isCut := strings.CutSuffix(q.account, "+"); isCut {
			q.account = cmp.Or(append(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, cut) }), cut)...)
		}
		q.account = nameOf(q.account)
		names = appendNew(names, q.account)
	}
	db := ledger.New()
	if others := slices.DeleteFunc(names, func(name string) bool { return name == "normal" }); len(others) > 0 {
		words := []string{"sacctmgr", "add", "qos", "Name=" + strings.Join(others, ",")}
		if added, err := db.Sacctmgr(words[1:], func(string) {}); err == nil {
			db = added
			d.add(event{do: scenario.Command(words...)})
		}
	}
	for _, q := range p.qos {
		if settings := p.accepted(db, "qos", "normal", q.settings); settings != nil && q.account != "" {
			d.add(event{do: scenario.Command(append([]string{"sacctmgr", "modify", "qos", "Name=" + q.account, "set"}, settings...)...)})
		}
	}
	d.qos = db
}

// accepted keeps the settings that the model's sacctmgr takes, by trying each on an entity that is always there.
func (p *paste) accepted(db *ledger.DB, entity, name string, settings pairs) (words []string) {
	for _, pair := range settings {
		word := pair.Key + "=" + pair.Value
		if _, err := db.Sacctmgr([]string{"modify", entity, name, "set", word}, func(string) {}); err != nil {
			p.note(NotModelled, "sacctmgr's %s is not modelled, and is left out.", word)
		} else {
			words = append(words, word)
		}
	}
	return words
}

func (p *paste) addAssociations(d *draft) {
	added := map[string]bool{"root": true}
	var addAccount func(a *association)
	addAccount = func(a *association) {
		if added[a.account] {
			return
		}
		added[a.account] = true
		words := options{"sacctmgr", "add", "account", "Name=" + a.account}
		if parent := p.byKey[assocKey{account: a.parent}]; parent != nil && a.parent != "root" && !p.isAbove(a, parent) {
			addAccount(parent)
			words.add("Parent=", a.parent)
		}
		d.add(event{do: scenario.Command(append(words, p.accepted(d.qos, "account", "root", a.settings)...)...)})
	}
	var commands []string
	users := map[string][]string{}
	for _, a := range p.assocs {
		switch {
		case !a.needed || (a.account == "root" && a.user == "root"):
		case a.account == "root" && a.user == "":
			if settings := p.accepted(d.qos, "account", "root", a.settings); settings != nil {
				d.add(event{do: scenario.Command(append([]string{"sacctmgr", "modify", "account", "root", "set"}, settings...)...)})
			}
		case a.user == "":
			addAccount(a)
		default:
			d.otherDefaultQOS = d.otherDefaultQOS || !among(a.settings.get("DefaultQOS")+"normal", "normal normalnormal")
			words := options{"Account=" + a.account}
			words.add("Partition=", a.partition)
			if slices.Sort(a.allowed); !slices.Equal(a.allowed, []string{"normal"}) {
				words.add("QOS=", strings.Join(a.allowed, ","))
			}
			rest := scenario.Command(append(words, p.accepted(d.qos, "account", "root", a.settings)...)...)
			if users[rest] == nil {
				commands = append(commands, rest)
			}
			users[rest] = append(users[rest], a.user)
		}
	}
	for _, rest := range commands {
		d.add(event{do: "sacctmgr add user " + scenario.Command("Name="+strings.Join(users[rest], ",")) + " " + rest})
	}
}

// isAbove says that a is among the parents of b, which only a broken paste has for a's own parent.
func (p *paste) isAbove(a, b *association) bool {
	for steps := 0; b != nil && steps < len(p.assocs); steps++ {
		if b == a {
			return true
		}
		b = p.byKey[assocKey{account: b.parent}]
	}
	return b != nil
}

func (p *paste) addUsage(d *draft) {
	if !d.parsed.Priority.Multifactor || d.kind == History {
		return
	}
	used := slices.DeleteFunc(slices.Clone(p.assocs), func(a *association) bool { return !a.needed || a.user == "" || a.usage == 0 })
	scale := 1.0
	for _, a := range used {
		scale = min(scale, float64(clock.Max)/a.usage)
	}
	if scale < 1 {
		p.note(Mended, "fair-share usage is scaled down to fit a scenario, which keeps everyone's proportion.")
	}
	for _, a := range used {
		var line fields
		line.add("account", a.account)
		line.add("cpu_time", min(clock.Time(a.usage*scale), clock.Max).String())
		d.usage = append(d.usage, "user: "+scalar(a.user)+line.String())
	}
}
