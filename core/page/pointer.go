package page

import "whywait/core/internal/sim"

type pointArgs struct {
	gaze
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// point gives the id of the job at a point of the picture, or "".
func point(c *call, args pointArgs) (string, error) {
	r, err := c.opened()
	if err != nil {
		return "", err
	}
	frame, drawn := r.draw(args.gaze)
	if job := drawn.JobAt(args.X, args.Y); job != sim.NoJob {
		return frame.World.Jobs[job].ID, nil
	}
	return "", nil
}

type moveArgs struct {
	gaze
	X      *float64 `json:"x"` // by default the present, or the edge that is nearest to it
	Y      float64  `json:"y"`
	Factor float64  `json:"factor"`
	DX     float64  `json:"dx"`
	DY     float64  `json:"dy"`
}

// move zooms about a point, and drags.
func move(c *call, args moveArgs) (*sight, error) {
	r, err := c.opened()
	if err != nil {
		return nil, err
	}
	_, drawn := r.draw(args.gaze)
	if args.X == nil {
		args.X = new(drawn.Present())
	}
	args.Zoom = new(drawn.Move(*args.X, args.Y, max(args.Factor, 0.01), args.DX, args.DY))
	return look(c, args.gaze)
}
