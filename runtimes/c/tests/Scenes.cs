// The part of Trips.cs that calls Goals.cs, Questions.cs, Switches.cs and Encounter.cs.

using System;
using System.IO;
using System.Linq;
using Hopgraph;

static partial class Trips
{
    static void Goals(string export)
    {
        Graph graph = Graph.Load(export, "runner");
        Pursue(graph, Goal.Reach(new Vec2(620, 200), 80, 160, inSight: true));
        Pursue(graph, Goal.Flee(new[] { new Vec2(30, 432), new Vec2(60, 384) }, 200));
        Pursue(graph, Goal.Patrol(new[] { new Vec2(40, 432), new Vec2(120, 432) }));
        Pursue(graph, Goal.Wander(Start, 120));
        Ask(graph);

        var pilot = new Pilot(graph);
        pilot.SetTemperament(1);
        pilot.SetTemperament(null);
        new Follower(graph, Start).SetTemperament(null);
        Func<Goal, Buttons> press = goal =>
        {
            pilot.SetGoal(goal);
            return pilot.Step(graph, Start, new Vec2(0, 0), true).Buttons;
        };
        Expect(press(Goal.Reach(new[] { Target, new Vec2(40, 432) })) == Buttons.Left, "the nearer of two, at once");
        Expect(press(Goal.Rest) == Buttons.None, "rest");
        Expect(press(Goal.Flee(new Vec2(50, 432), 60)) != Buttons.None, "flight");

        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int count = 0; count < 1000; count++)
        {
            pilot.SetGoal(Goal.Reach(new Vec2(count, 432), 0, 20));
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() - before < 1000, "no garbage");
        Fails<HopgraphException>(() => pilot.SetGoal(Goal.Reach(Start, 9, 8)), "more than its maximum");
        Fails<ArgumentNullException>(() => Goal.Patrol(null), "points");
    }

    static void Pursue(Graph graph, Goal goal)
    {
        using (var follower = new Follower(graph, Start))
        using (var body = new Follower(graph, Start))
        using (var pilot = new Pilot(graph))
        {
            follower.SetSpacing(20);
            follower.SetTemperament(ulong.MaxValue);
            follower.SetPause(0.25);
            pilot.SetSpacing(24);
            pilot.SetTemperament(0);
            pilot.SetPause(0.5);
            Tick seen = body.Drive(graph, Buttons.None);
            for (int count = 0; count < 900; count++)
            {
                follower.SetGoal(goal);
                pilot.SetGoal(goal);
                Tick own = follower.Step(graph);
                Tick choice = Fly(pilot, graph, seen);
                seen = body.Drive(graph, choice.Buttons);
                if (count % 30 == 29)
                {
                    Console.Write($"{Bits(own.Position)} {Bits(seen.Position)}\n");
                }
            }
        }
    }

    static void Ask(Graph graph)
    {
        Route route = graph.GetRoute(Start, Target);
        Console.Write($"{Bits(route.Seconds)}\n{string.Join("\n", route.Edges)}\n");
        foreach (Reached place in graph.GetPlacesWithin(Start, 2).Concat(new[] { graph.GetRandomPlace(Start, 5).Value }))
        {
            Console.Write($"{Bits(place.Position)} {Bits(place.Seconds)}\n");
        }
        Vec2 floor = graph.GetNearestPlace(new Vec2(100, 425)).Value;
        Expect(floor.X == 100 && Math.Round(floor.Y) == 432, "the floor");
        Expect(graph.IsInSight(new Vec2(60, 420), new Vec2(60, 120)), "a line through planks");
        Expect(!graph.IsInSight(new Vec2(540, 280), new Vec2(720, 280)), "no line through the tower");

        Shape[] floors = { Shape.Rect(ShapeKind.Solid, 0, 320, 6000, 32), Shape.Rect(ShapeKind.Solid, 0, 0, 99, 9) };
        Graph plain = Graph.Bake(floors, "runner", 60);
        Expect(plain.GetRoute(Start, new Vec2(50, 0)) == null, "no route");
        Expect(plain.GetPlacesWithin(Start, double.PositiveInfinity).Last().Position.X > 5980, "a long list");
    }

    static void EncounterRun(string export)
    {
        Graph graph = Graph.Load(export, "runner");
        Encounter encounter = Encounter.Parse(File.ReadAllText(export), 7);
        Expect(Encounter.Load(export, 7).AgentCount == encounter.AgentCount, "the same from a file");
        Follower[] bodies = Enumerable.Range(0, encounter.AgentCount).Select(_ => new Follower(graph, Start)).ToArray();
        var feet = new Vec2[bodies.Length];
        var last = new Tick[bodies.Length];
        encounter.TakeOver(encounter.Player);
        encounter.Place(encounter.Player, new Vec2(240, 319), new Vec2(0, 0));
        for (int count = 0; count < 1200; count++)
        {
            for (int agent = 1; agent < bodies.Length; agent += 2)
            {
                Tick seen = last[agent];
                Order order = encounter.Steer(agent, feet[agent], seen.Velocity,
                    Has(seen, Events.OnGround), Has(seen, Events.Climbing), seen.State == State.Dead);
                if (order.Kind == OrderKind.Press)
                {
                    last[agent] = bodies[agent].Drive(graph, order.Buttons);
                    feet[agent] = last[agent].Position;
                }
                else if (order.Kind == OrderKind.Place)
                {
                    bodies[agent].Place(order.Feet, new Vec2(0, 0));
                    last[agent] = default(Tick);
                    feet[agent] = order.Feet;
                }
            }
            encounter.Step(count < 20 ? Buttons.Right : Buttons.None, count % 60 == 0);
            foreach (Happening it in encounter.GetHappenings())
            {
                Console.Write(FormattableString.Invariant($"{it.Kind} {it.Agent} {it.Other} {it.Which}\n"));
            }
            if (count % 100 == 99)
            {
                PrintStanding(encounter);
            }
        }
    }

    static void PrintStanding(Encounter encounter)
    {
        for (int index = 0; index < encounter.AgentCount; index++)
        {
            Agent agent = encounter.GetAgent(index);
            if (agent.Activity != Activity.Absent)
            {
                Console.Write($"{index} {Bits(agent.Position)} {agent.Health} {Bits(agent.WindUp)}\n");
            }
        }
        foreach (Objective objective in encounter.GetObjectives())
        {
            Console.Write($"{Bits(objective.Position)} {Bits(objective.Charge)}\n");
        }
        Vec2? ball = encounter.GetBall();
        Console.Write((ball.HasValue ? Bits(ball.Value) + "\n" : "") + string.Join("\n", encounter.GetScores()) + "\n");
    }

    // The export is of examples/ferry.ron. The wall is between the guard and the player.
    static void Switches(string export)
    {
        const string lever = @"""switches"": [{""at"": [40, 316], ""size"": [4, 8], ""gate"": ""rubble"", ""for_ticks"": 90}], ";
        Graph graph = Graph.Parse(File.ReadAllText(export).Insert(1, lever), "runner");
        Switch only = graph.GetSwitches().Single();
        Expect(only.Centre.Y == 316 && only.Size.X == 4 && only.ForTicks == 90, "the lever");
        Expect(graph.GetGateName(only.Gate) == "rubble" && graph.ShutsIn("rubble") == null, "its gate");
        graph.Tread(new Vec2(40, 320));
        graph.SetClock(30);
        Expect(graph.IsOpen("rubble") && graph.ShutsIn("rubble") == 60, "a countdown");
        Fails<HopgraphException>(() => graph.ShutsIn("red"), "no gate `red`");

        Encounter encounter = Encounter.Create("{}", new[] { graph }, new Vec2(40, 320), 1);
        Expect(encounter.GetSwitches().Length == 1 && encounter.ShutsIn("rubble") == null, "a fresh level");
        encounter.Step();
        Expect(encounter.ShutsIn("rubble") >= 89, "the player's touch");
    }

    static void Siege(string export)
    {
        const string playtest = @"{""spawners"": [{""at"": [500, 320], ""cap"": 1, ""timer"": 1}],
            ""islands"": [{""at"": [460, 260], ""width"": 240, ""height"": 70}], ""patrol_points"": [[660, 320], [680, 320]]}";
        Graph graph = Graph.Load(export, "runner");
        Encounter encounter = Encounter.Create(playtest, new[] { graph }, new Vec2(40, 320), 1);
        graph.Dispose();
        Expect(encounter.GetAgent(1).Role == Role.Guard && encounter.GetProfileName(1) == "runner", "a guard");
        encounter.TakeOver(encounter.Player);
        encounter.Place(encounter.Player, new Vec2(480, 319), new Vec2(0, 0));
        string forced = null;
        while (forced == null && encounter.Clock < 900)
        {
            Expect(!encounter.IsOpen("rubble"), "a wall");
            encounter.Step();
            forced = encounter.GetHappenings().Where(it => it.Kind == HappeningKind.Forced)
                .Select(it => encounter.GetGateName(it.Which)).FirstOrDefault();
        }
        Expect(forced == "rubble" && encounter.IsOpen(forced) && encounter.GetShapeOffset(3) == null, "a breach");
        encounter.SetGate(forced, false);
        encounter.Clock = 90;
        Expect(encounter.GetShapeOffset(3) != null && encounter.GetShapeOffset(1).Value.X == 120, "the wall and the ferry");
        Fails<ObjectDisposedException>(() => Encounter.Create(playtest, new[] { graph }, null, 1), "");
    }

    static string Bits(Vec2 point) => $"{Bits(point.X)} {Bits(point.Y)}";
}
