package pattern

// familyBuiltIns are for rules other than Life. They come from random starts or were built by hand.
var familyBuiltIns = []builtIn{
	{Entry{"trail-glider", "History", "", 0,
		"A glider that draws its own path, with its first cells marked."},
		under("LifeHistory", ".E$2.E$3E!")},
	{Entry{"fenced-gun", "History", "", 0,
		"A wall of state 6 swallows every glider of a Gosper gun."},
		under("LifeHistory", "24.A$22.A.A$12.2A6.2A12.2A$11.A3.A4.2A12.2A$2A8.A5.A3.2A$2A8.A3.A.2A4.A.A$"+
			"10.A5.A7.A$11.A3.A$12.2A12$26.16F!")},
	{Entry{"marked-pentomino", "History", "", 0,
		"The R-pentomino on marked cells, so that you can see where it began."},
		under("LifeHistory", ".2C$2C$.C!")},

	{Entry{"brain-ship", "Generations", "", 0,
		"The commonest ship of Brian's Brain. It moves a cell in every generation."},
		under("/2/3", "2A$2B!")},
	{Entry{"brain-glider", "Generations", "", 0,
		"Moves one cell diagonally every 4 generations, in Brian's Brain."},
		under("/2/3", "2.AB$.B$ABA!")},
	{Entry{"brain-wheel", "Generations", "", 0,
		"One of the few things that stay in place in Brian's Brain. Period 3."},
		under("/2/3", ".A$.2BA$A2B$2.A!")},
	{Entry{"star-wars-cruiser", "Generations", "", 0,
		"A ship of Star Wars that moves 12 cells every 12 generations."},
		under("345/2/4", "2.ABA$2.CBC$2.A4.A$2.CB.5A$3.B2AC3A$CBC2.B.B$2.ABA.A$2.C!")},
	{Entry{"star-wars-station", "Generations", "", 0,
		"Sparks circle a solid frame, in Star Wars. Period 60."},
		under("345/2/4", "3.A$2.B.B$.C.A.C$2.3A$BA3.AB$.2AC2A$.A3.A$.2A.2A$B5AB$A5.A!")},

	{Entry{"wire-clock", "WireWorld", "", 0,
		"An electron in a loop sends another down the wire every 10 generations."},
		under("WireWorld", ".BA2C$C4.14C$.4C!")},
	{Entry{"wire-diodes", "WireWorld", "", 0,
		"Two clocks and two diodes. Only the upper one lets electrons through."},
		under("WireWorld", ".BA2C6.2C$C4.7C.7C$.4C6.2C3$.BA2C6.2C$C4.6C.8C$.4C6.2C!")},
	{Entry{"wire-xor", "WireWorld", "", 0,
		"A gate passes the electrons of two clocks, unless they come together."},
		under("WireWorld", "6.BA2C$5.C4.7C$6.4C7.C$16.4C$16.C2.8C$16.4C$.5CBA2C7.C$C9.7C$.9C!")},

	{Entry{"bosco-bug", "Larger than Life", "", 0,
		"A ship of Bosco's rule that moves 5 cells every 6 generations."},
		under(bosco, "2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!")},
	{Entry{"bosco-knight", "Larger than Life", "", 0,
		"Moves two cells across and one up every 4 generations, in Bosco's rule."},
		under(bosco, "3b4o$2b6o$9o$10o$4o4b2o$4o4b2o$5o3b2o$6ob2o$b7o$4b2o!")},
	{Entry{"bosco-shuttle", "Larger than Life", "", 0,
		"Runs to and fro by itself, in Bosco's rule. Period 166."},
		under(bosco, "3b5o$2b7o$b8o$b9o$5o3b2o$5o4bo$b4o3b2o$2b3o2b2o$3b5o!")},

	{Entry{"pulse-ring", "von Neumann", "", 0,
		"A ring of arrows remembers three pulses. Period 12."},
		under("JvN29", "MIML$J2.L$J2.L$JKOK!")},
	{Entry{"wire-builder", "von Neumann", "", 0,
		"A loop sends the code for an arrow, so its wire grows a cell every 5 generations."},
		under("JvN29", "MpAI$JK!")},
}

const bosco = "R5,C2,S33-57,B34-45"

func under(rule, cells string) string { return "x = 0, y = 0, rule = " + rule + "\n" + cells }
