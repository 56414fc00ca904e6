package slurm

import (
	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/value"
)

func countOf(name string, licenses []value.Amount) (count int) {
	for _, license := range licenses {
		if license.Name == name {
			count += license.Count
		}
	}
	return count
}

func (c *controller) totalLicenses(name string) int { return countOf(name, c.config.Licenses) }

// missingLicense is a licence of which the entry's job cannot have enough now, with how many are
// free. That count is -1 if none is missing.
func (c *controller) missingLicense(e entry, limit clock.Time) (value.Amount, int) {
	for _, license := range e.job.request.Licenses {
		free := c.totalLicenses(license.Name) - c.licenses[license.Name]
		for r := range c.reservationsMet(e, c.w.Now, limit) {
			free -= countOf(license.Name, r.licenses)
		}
		if license.Count > free {
			return license, max(free, 0)
		}
	}
	return value.Amount{}, -1
}

func (c *controller) licenseHolders(name string) []sim.Blocker {
	holders := []sim.Blocker{c.blocker(sim.ByLimit, sim.NoJob, "Licenses="+name, c.set())}
	for _, j := range c.running {
		if countOf(name, j.request.Licenses) > 0 {
			holders = append(holders, c.jobBlocker(j, name, c.nodesOf(&j.allocation)))
		}
	}
	return holders
}
