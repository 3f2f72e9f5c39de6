// hopgraph for C#: bindings to libhopgraph_c, in C# 7 for .NET Standard 2.0.
//
// Distances are in pixels, with y down. A position is the centre of the feet. An object may move
// between threads, but only one may use it at a time, and a step uses its graph too.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Hopgraph
{
    /// <summary>One profile's nodes and edges, with the search that its pilots and followers share.</summary>
    public sealed partial class Graph : IDisposable
    {
        internal readonly Handle Handle;

        internal Graph(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.hg_graph_free);
            Native.Check(Native.hg_graph_profile(Handle, out Native.Profile profile));
            BodyWidth = profile.Width;
            BodyHeight = profile.Height;
            TickRate = (int)profile.TickRate;
        }

        public double BodyWidth { get; }
        public double BodyHeight { get; }
        /// <summary>Step this many times a second.</summary>
        public int TickRate { get; }

        /// <summary>Reads an export, in JSON or RON.</summary>
        public static Graph Load(string path, string profile)
        {
            Native.Check(Native.hg_graph_load(
                Native.Utf8(path, nameof(path)), Native.Utf8(profile, nameof(profile)), out IntPtr graph));
            return new Graph(graph);
        }

        /// <summary>The same from an export's text, such as a TextAsset's.</summary>
        public static Graph Parse(string text, string profile)
        {
            Native.Check(Native.hg_graph_parse(
                Native.Utf8(text, nameof(text)), Native.Utf8(profile, nameof(profile)), out IntPtr graph));
            return new Graph(graph);
        }

        /// <summary>Finds the graph of a level that the game has made.</summary>
        /// <remarks>The profile is the name of a built-in one, or the text of a profile file.</remarks>
        public static Graph Bake(IReadOnlyList<Shape> shapes, string profile, int tickRate)
        {
            using (var pinned = new PinnedShapes(shapes))
            {
                Native.Check(Native.hg_graph_bake(
                    pinned.Shapes, pinned.Count, Native.Utf8(profile, nameof(profile)), (uint)tickRate, out IntPtr graph));
                return new Graph(graph);
            }
        }

        public Edge GetEdge(uint edge)
        {
            Native.Check(Native.hg_graph_edge(Handle, edge, out Edge info));
            return info;
        }

        /// <summary>Most edges have an empty name. A link has the one that the level gave it.</summary>
        public string GetEdgeName(uint edge) => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_graph_edge_name(Handle, edge, buffer, capacity, out size));

        public void SetEnabled(uint edge, bool enabled) =>
            Native.Check(Native.hg_graph_set_enabled(Handle, edge, enabled ? 1 : 0));

        public void SetExtraCost(uint edge, double ticks) =>
            Native.Check(Native.hg_graph_set_extra_cost(Handle, edge, ticks));

        /// <summary>Caps the search work until the next call. Call it before each tick, or never.</summary>
        public void SetBudget(uint steps) => Native.Check(Native.hg_graph_set_budget(Handle, (UIntPtr)steps));

        /// <summary>The cost in ticks of the quickest route, or null if there is none.</summary>
        public double? RouteCost(Vec2 from, Vec2 to)
        {
            Status status = Native.hg_graph_route_cost(Handle, from.X, from.Y, to.X, to.Y, out double cost);
            if (status == Status.NoRoute)
            {
                return null;
            }
            Native.Check(status);
            return cost;
        }

        /// <summary>In a level that moves, call it before each tick with the number of ticks that the level has run.</summary>
        public void SetClock(ulong clock) => Native.Check(Native.hg_graph_set_clock(Handle, clock));

        public void SetGate(string gate, bool open) =>
            Native.Check(Native.hg_graph_set_gate(Handle, Native.Utf8(gate, nameof(gate)), open ? 1 : 0));

        public bool IsOpen(string gate)
        {
            Native.Check(Native.hg_graph_is_open(Handle, Native.Utf8(gate, nameof(gate)), out int open));
            return open != 0;
        }

        /// <summary>Throws the switches that a body touches, and starts the lift or the crumbling of what it stands on.
        /// Those that this graph steps need no such call.</summary>
        public void Tread(Vec2 feet) => Native.Check(Native.hg_graph_tread(Handle, feet.X, feet.Y));

        /// <summary>How far the export's shape at this index is from where it was drawn, or null while it is gone.</summary>
        public Vec2? GetShapeOffset(uint shape)
        {
            Native.Check(Native.hg_graph_shape_offset(Handle, shape, out Native.Offset offset));
            return offset.Present == 0 ? (Vec2?)null : offset.By;
        }

        public void Dispose() => Handle.Dispose();

        internal static Handle HandleOf(Graph graph)
        {
            if (graph == null)
            {
                throw new ArgumentNullException(nameof(graph));
            }
            return graph.Handle;
        }
    }

    /// <summary>Plays the game's own controller for up to three minutes, and makes the graph for its pilots.</summary>
    public sealed class Drill : IDisposable
    {
        readonly Handle handle;

        /// <summary>It takes any graph of the level, and the size of the body's collision shape.</summary>
        public Drill(Graph level, double width, double height)
        {
            Native.Check(Native.hg_drill_new(Graph.HandleOf(level), width, height, out IntPtr drill));
            handle = new Handle(drill, Native.hg_drill_free);
        }

        /// <summary>Skips the measuring, for a body that has the <see cref="GetProfile"/> of an earlier drill.</summary>
        public Drill(Graph level, string profile)
        {
            Native.Check(Native.hg_drill_new_measured(
                Graph.HandleOf(level), Native.Utf8(profile, nameof(profile)), out IntPtr drill));
            handle = new Handle(drill, Native.hg_drill_free);
        }

        /// <summary>How much of it is done, from 0 to 1.</summary>
        public double Progress
        {
            get
            {
                Native.Check(Native.hg_drill_progress(handle, out double share));
                return share;
            }
        }

        /// <summary>Call it once a tick, and do as it says. Velocity is in px/s.</summary>
        public Order Step(Graph level, Vec2 feet, Vec2 velocity, bool onGround, bool climbing = false, bool dead = false)
        {
            Native.Seen seen = Native.See(feet, velocity, onGround, climbing, dead);
            Native.Check(Native.hg_drill_step(handle, Graph.HandleOf(level), ref seen, out Order order));
            return order;
        }

        /// <summary>The graph for pilots, once it is done. It throws if the controller could not be measured.</summary>
        public Graph GetGraph()
        {
            Native.Check(Native.hg_drill_graph(handle, out IntPtr graph));
            return new Graph(graph);
        }

        /// <summary>The text of that graph's profile.</summary>
        public string GetProfile() => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_drill_profile(handle, buffer, capacity, out size));

        /// <summary>What it has found, and what it doubts, in a few lines.</summary>
        public string GetReport() => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_drill_report(handle, buffer, capacity, out size));

        /// <summary>All that it has played so far, for <c>hopgraph fit</c> and <c>hopgraph check --trace</c>.</summary>
        public string GetTrace() => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_drill_trace(handle, buffer, capacity, out size));

        public void Dispose() => handle.Dispose();
    }

    /// <summary>Chooses the buttons of a body that the game's own controller moves.</summary>
    public sealed partial class Pilot : IDisposable
    {
        readonly Handle handle;

        public Pilot(Graph graph)
        {
            Native.Check(Native.hg_pilot_new(Graph.HandleOf(graph), out IntPtr pilot));
            handle = new Handle(pilot, Native.hg_pilot_free);
        }

        public void SetTarget(Vec2 target) => Native.Check(Native.hg_pilot_set_target(handle, target.X, target.Y));

        public void ClearTarget() => Native.Check(Native.hg_pilot_clear_target(handle));

        /// <summary>For a variable frame rate or slow motion: the game time that each step stands for from now on.</summary>
        public void SetTimeStep(double seconds) => Native.Check(Native.hg_pilot_set_time_step(handle, seconds));

        /// <summary>Why it is stuck, as a sentence for a log, or an empty one.</summary>
        public string GetTrouble() => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_pilot_trouble(handle, buffer, capacity, out size));

        /// <summary>Call it once a tick, and hold the result's buttons during the next. Velocity is in px/s.</summary>
        public Tick Step(Graph graph, Vec2 feet, Vec2 velocity, bool onGround, bool climbing = false, bool dead = false)
        {
            Native.Seen seen = Native.See(feet, velocity, onGround, climbing, dead);
            Native.Check(Native.hg_pilot_step(handle, Graph.HandleOf(graph), ref seen, out Tick tick));
            return tick;
        }

        /// <summary>The name of the gate that it is forcing, or an empty one.</summary>
        public string GetGate(Graph graph) => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_pilot_gate(handle, Graph.HandleOf(graph), buffer, capacity, out size));

        public void Dispose() => handle.Dispose();
    }

    /// <summary>A body that hopgraph's own physics moves.</summary>
    public sealed partial class Follower : IDisposable
    {
        readonly Handle handle;

        /// <summary>At rest on the standing position nearest to a point.</summary>
        public Follower(Graph graph, Vec2 near)
        {
            Native.Check(Native.hg_follower_new(Graph.HandleOf(graph), near.X, near.Y, out IntPtr follower));
            handle = new Handle(follower, Native.hg_follower_free);
        }

        Follower(IntPtr pointer)
        {
            handle = new Handle(pointer, Native.hg_follower_free);
        }

        /// <summary>From the text that <see cref="Save"/> gave.</summary>
        public static Follower Load(string text)
        {
            Native.Check(Native.hg_follower_load(Native.Utf8(text, nameof(text)), out IntPtr follower));
            return new Follower(follower);
        }

        public string Save() => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_follower_save(handle, buffer, capacity, out size));

        public Follower Clone()
        {
            Native.Check(Native.hg_follower_clone(handle, out IntPtr copy));
            return new Follower(copy);
        }

        public void SetTarget(Vec2 target) => Native.Check(Native.hg_follower_set_target(handle, target.X, target.Y));

        /// <summary>The same, but it climbs to a target on a ladder, or on a wall or a ceiling that it can hold.</summary>
        public void SetTargetAnywhere(Vec2 target) =>
            Native.Check(Native.hg_follower_set_target_anywhere(handle, target.X, target.Y));

        public void ClearTarget() => Native.Check(Native.hg_follower_clear_target(handle));

        /// <summary>How far it may be moved to meet the start of an edge.</summary>
        public void SetSnapLimit(double px) => Native.Check(Native.hg_follower_set_snap_limit(handle, px));

        /// <summary>Puts the body in the air there at this velocity: a teleport, a knock-back or a respawn.</summary>
        public void Place(Vec2 feet, Vec2 velocity) =>
            Native.Check(Native.hg_follower_place(handle, feet.X, feet.Y, velocity.X, velocity.Y));

        /// <summary>One tick toward the target.</summary>
        public Tick Step(Graph graph)
        {
            Native.Check(Native.hg_follower_step(handle, Graph.HandleOf(graph), out Tick tick));
            return tick;
        }

        /// <summary>One tick on these buttons in place of its own, as for a player.</summary>
        public Tick Drive(Graph graph, Buttons buttons)
        {
            Native.Check(Native.hg_follower_drive(handle, Graph.HandleOf(graph), buttons, out Tick tick));
            return tick;
        }

        /// <summary>The name of the gate that it is forcing, or an empty one.</summary>
        public string GetGate(Graph graph) => Native.ReadText(
            (byte[] buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.hg_follower_gate(handle, Graph.HandleOf(graph), buffer, capacity, out size));

        public void Dispose() => handle.Dispose();
    }

    /// <summary><see cref="Graph.Bake"/>, spread over frames.</summary>
    public sealed partial class Baking : IDisposable
    {
        readonly Handle handle;

        public Baking(IReadOnlyList<Shape> shapes, string profile, int tickRate)
        {
            using (var pinned = new PinnedShapes(shapes))
            {
                Native.Check(Native.hg_baking_new(
                    pinned.Shapes, pinned.Count, Native.Utf8(profile, nameof(profile)), (uint)tickRate, out IntPtr baking));
                handle = new Handle(baking, Native.hg_baking_free);
            }
        }

        /// <summary>Does about as much work as that many ticks of physics. Null until it is done.</summary>
        public Graph Advance(uint ticks)
        {
            Native.Check(Native.hg_baking_advance(handle, (UIntPtr)ticks, out IntPtr graph));
            return graph == IntPtr.Zero ? null : new Graph(graph);
        }

        public void Dispose() => handle.Dispose();
    }

    /// <summary>Writes what a body did, for <c>hopgraph fit</c>. It does not need the C library.</summary>
    public sealed class TraceLog : IDisposable
    {
        /// <summary>One for each button, from the lowest bit up.</summary>
        const string Letters = "LRUDJX";

        readonly TextWriter writer;
        readonly double tickRate;
        readonly System.Diagnostics.Stopwatch clock = System.Diagnostics.Stopwatch.StartNew();
        long tick;

        /// <remarks>
        /// Without the game's ticks a second, rows are timed by the real clock, which is right only while the game
        /// runs at its usual speed.
        /// </remarks>
        public TraceLog(string path, double tickRate = 0) : this(new StreamWriter(path), tickRate)
        {
        }

        /// <summary>The writer is disposed with the log.</summary>
        public TraceLog(TextWriter writer, double tickRate = 0)
        {
            if (writer == null)
            {
                throw new ArgumentNullException(nameof(writer));
            }
            this.writer = writer;
            this.tickRate = tickRate;
            writer.Write("tick,buttons,x,y,on_ground,climbing,edge,time\n");
        }

        /// <summary>Call it once a tick, after the body has moved with these buttons held.</summary>
        /// <remarks>The edge is that of the <see cref="Tick"/> in which a pilot chose them.</remarks>
        public void Log(Buttons buttons, Vec2 feet, bool onGround, bool climbing = false, uint edge = 0)
        {
            double seconds = tickRate > 0 ? tick / tickRate : clock.Elapsed.TotalSeconds;
            writer.Write(string.Format(
                CultureInfo.InvariantCulture, "{0},{1},{2:F3},{3:F3},{4},{5},{6:#},{7:F4}\n",
                tick, Spell(buttons), feet.X, feet.Y, onGround ? 1 : 0, climbing ? 1 : 0, edge, seconds));
            tick++;
        }

        /// <summary>Call it when the body dies, or is moved by anything but its buttons.</summary>
        public void NewTake() => tick++;

        public void Dispose() => writer.Dispose();

        static string Spell(Buttons buttons)
        {
            string letters = "";
            for (int bit = 0; bit < Letters.Length; bit++)
            {
                if (((uint)buttons & (1u << bit)) != 0)
                {
                    letters += Letters[bit];
                }
            }
            return letters == "" ? "-" : letters;
        }
    }

    /// <summary>A failure in the library, with its message.</summary>
    public sealed class HopgraphException : Exception
    {
        internal HopgraphException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }
    }

    /// <summary>A piece of a level to bake.</summary>
    public sealed class Shape
    {
        internal readonly ShapeKind Kind;
        internal readonly bool IsClosed;
        internal readonly Vec2[] Points;

        Shape(ShapeKind kind, bool isClosed, IEnumerable<Vec2> points)
        {
            Kind = kind;
            IsClosed = isClosed;
            Points = new List<Vec2>(points).ToArray();
        }

        public static Shape Polygon(ShapeKind kind, params Vec2[] points) => new Shape(kind, true, points);

        public static Shape Line(ShapeKind kind, params Vec2[] points) => new Shape(kind, false, points);

        /// <summary>x and y are its top left corner.</summary>
        public static Shape Rect(ShapeKind kind, double x, double y, double width, double height) => Polygon(
            kind, new Vec2(x, y), new Vec2(x + width, y), new Vec2(x + width, y + height), new Vec2(x, y + height));
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public readonly double X;
        public readonly double Y;

        public Vec2(double x, double y)
        {
            X = x;
            Y = y;
        }
    }

    /// <summary>The result of a step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Tick
    {
        public readonly Vec2 Position;
        /// <summary>In px/s.</summary>
        public readonly Vec2 Velocity;
        public readonly State State;
        /// <summary>While lining up, waiting, on an edge or at a link; else 0.</summary>
        public readonly uint Edge;
        public readonly Buttons Buttons;
        public readonly Events Events;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Edge
    {
        public readonly Vec2 From;
        public readonly Vec2 To;
        public readonly EdgeKind Kind;
        public readonly uint Ticks;
    }

    /// <summary>What a drill or an encounter wants of the game.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Order
    {
        public readonly Vec2 Feet;
        public readonly OrderKind Kind;
        public readonly Buttons Buttons;
    }

    public enum OrderKind : uint
    {
        /// <summary>Hold <see cref="Order.Buttons"/> for one tick.</summary>
        Press,
        /// <summary>Put the body at <see cref="Order.Feet"/>, alive and at rest, in place of this tick.</summary>
        Place,
        Done,
    }

    /// <summary>Down and Jump together drop through a one-way platform. Up or Down takes a ladder.</summary>
    [Flags]
    public enum Buttons : uint { None = 0, Left = 1, Right = 2, Up = 4, Down = 8, Jump = 16, Dash = 32 }

    /// <summary>What happened in a tick, and from <see cref="Climbing"/> on, how the body is after it.</summary>
    [Flags]
    public enum Events : uint
    {
        None = 0, Jumped = 1, Landed = 2, Arrived = 4, Died = 8, Dashed = 16,
        /// <summary>It has worked on its gate for long enough: open that, or it starts again.</summary>
        Forced = 32,
        Sprang = 64,
        Climbing = 256, OnGround = 512, FacingLeft = 1024,
    }

    /// <summary>Later versions may add states.</summary>
    public enum State : uint
    {
        Idle, Planning, Walking, LiningUp, OnEdge, Recovering, Arrived, NoRoute, Stuck, Dead,
        /// <summary>A pilot waits for the game to carry the body along the link <see cref="Tick.Edge"/>.</summary>
        AtLink,
        /// <summary>Until the time is right for <see cref="Tick.Edge"/>.</summary>
        Waiting,
        /// <summary>At work on the gate that <c>GetGate</c> names.</summary>
        Forcing,
        /// <summary>A follower is on its way to or from a target that is off the floor.</summary>
        Climbing,
        Flying,
    }

    public enum EdgeKind : uint { Walk, Fall, Drop, Jump, WallJump, Dash, Climb, Link }

    public enum ShapeKind : uint { Solid, OneWay, Ladder, Hazard }

    public enum Status
    {
        Ok, NullPointer, BadInput, NoRoute, BufferTooSmall,
        /// <summary>A bug in hopgraph. Dispose of the objects that the call used.</summary>
        InternalError,
    }

    /// <summary>Frees what the library made, exactly once, and never during a call that uses it.</summary>
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        public Handle(IntPtr pointer, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    /// <summary>Shapes as the library reads them. The collector leaves their points where they are.</summary>
    sealed class PinnedShapes : IDisposable
    {
        public readonly Native.Shape[] Shapes;
        readonly List<GCHandle> pins = new List<GCHandle>();

        public PinnedShapes(IReadOnlyList<Shape> shapes)
        {
            if (shapes == null)
            {
                throw new ArgumentNullException(nameof(shapes));
            }
            Shapes = new Native.Shape[shapes.Count];
            for (int index = 0; index < shapes.Count; index++)
            {
                Shape shape = shapes[index];
                if (shape == null)
                {
                    Dispose();
                    throw new ArgumentException($"shape {index} is null", nameof(shapes));
                }
                pins.Add(GCHandle.Alloc(shape.Points, GCHandleType.Pinned));
                Shapes[index] = new Native.Shape
                {
                    Kind = shape.Kind,
                    Closed = shape.IsClosed ? 1u : 0u,
                    Points = pins[index].AddrOfPinnedObject(),
                    Count = (UIntPtr)shape.Points.Length,
                };
            }
        }

        public UIntPtr Count => (UIntPtr)Shapes.Length;

        public void Dispose()
        {
            foreach (GCHandle pin in pins)
            {
                pin.Free();
            }
        }
    }

    /// <summary>hopgraph.h, which documents each function.</summary>
    static partial class Native
    {
        const string Library = "hopgraph_c";
        const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        public struct Seen
        {
            public Vec2 Position, Velocity;
            public Events Flags;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Profile
        {
            public double Width, Height;
            public uint TickRate;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Shape
        {
            public ShapeKind Kind;
            public uint Closed;
            public IntPtr Points;
            public UIntPtr Count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Offset
        {
            public Vec2 By;
            public uint Present;
        }

        public delegate Status TextSource(byte[] buffer, UIntPtr capacity, out UIntPtr size);

        public static Seen See(Vec2 feet, Vec2 velocity, bool onGround, bool climbing, bool dead) => new Seen
        {
            Position = feet,
            Velocity = velocity,
            Flags = (onGround ? Events.OnGround : 0) | (climbing ? Events.Climbing : 0) | (dead ? Events.Died : 0),
        };

        public static void Check(Status status)
        {
            if (status == Status.Ok)
            {
                return;
            }
            IntPtr text = hg_last_error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
            {
                length++;
            }
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            throw new HopgraphException(status, Encoding.UTF8.GetString(bytes));
        }

        /// <summary>.NET Standard 2.0 has no marshalling of UTF-8.</summary>
        public static byte[] Utf8(string text, string name)
        {
            if (text == null)
            {
                throw new ArgumentNullException(name);
            }
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("the text has a null character, where C would cut it short", name);
            }
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>Asks for the size, and then for the text.</summary>
        public static string ReadText(TextSource source)
        {
            Status status = source(null, UIntPtr.Zero, out UIntPtr size);
            if (status != Status.BufferTooSmall)
            {
                Check(status);
            }
            var buffer = new byte[(int)size];
            Check(source(buffer, size, out size));
            return Encoding.UTF8.GetString(buffer, 0, buffer.Length - 1);
        }

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr hg_last_error();
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_load(byte[] path, byte[] profile, out IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_parse(byte[] text, byte[] profile, out IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern void hg_graph_free(IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_bake(
            Shape[] shapes, UIntPtr count, byte[] profile, uint tickRate, out IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_baking_new(
            Shape[] shapes, UIntPtr count, byte[] profile, uint tickRate, out IntPtr baking);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_baking_advance(Handle baking, UIntPtr ticks, out IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern void hg_baking_free(IntPtr baking);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_profile(Handle graph, out Profile profile);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_edge(Handle graph, uint edge, out Edge info);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_edge_name(
            Handle graph, uint edge, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_set_enabled(Handle graph, uint edge, int enabled);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_set_extra_cost(Handle graph, uint edge, double ticks);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_set_budget(Handle graph, UIntPtr steps);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_route_cost(
            Handle graph, double fromX, double fromY, double toX, double toY, out double cost);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_set_clock(Handle graph, ulong clock);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_set_gate(Handle graph, byte[] gate, int open);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_is_open(Handle graph, byte[] gate, out int open);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_tread(Handle graph, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_graph_shape_offset(Handle graph, uint shape, out Offset offset);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_new(Handle graph, double width, double height, out IntPtr drill);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_new_measured(Handle graph, byte[] profile, out IntPtr drill);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_step(Handle drill, Handle graph, ref Seen seen, out Order order);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_progress(Handle drill, out double share);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_graph(Handle drill, out IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_trace(
            Handle drill, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_profile(
            Handle drill, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_drill_report(
            Handle drill, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern void hg_drill_free(IntPtr drill);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_new(Handle graph, out IntPtr pilot);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_set_time_step(Handle pilot, double seconds);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_trouble(
            Handle pilot, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_set_target(Handle pilot, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_clear_target(Handle pilot);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_gate(
            Handle pilot, Handle graph, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_pilot_step(Handle pilot, Handle graph, ref Seen seen, out Tick tick);
        [DllImport(Library, CallingConvention = C)]
        public static extern void hg_pilot_free(IntPtr pilot);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_new(Handle graph, double x, double y, out IntPtr follower);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_clone(Handle follower, out IntPtr copy);
        [DllImport(Library, CallingConvention = C)]
        public static extern void hg_follower_free(IntPtr follower);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_set_target(Handle follower, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_set_target_anywhere(Handle follower, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_clear_target(Handle follower);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_set_snap_limit(Handle follower, double px);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_place(
            Handle follower, double x, double y, double velocityX, double velocityY);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_step(Handle follower, Handle graph, out Tick tick);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_drive(Handle follower, Handle graph, Buttons buttons, out Tick tick);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_gate(
            Handle follower, Handle graph, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_save(
            Handle follower, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status hg_follower_load(byte[] text, out IntPtr follower);
    }
}
