using System.Collections.Generic;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>Which ground a query or an agent may use, and at what cost.</summary>
    public abstract class Filter
    {
        /// <summary>Of a unit of length, by area type. Infinity bans one.</summary>
        public Dictionary<string, double> Costs { get; set; }

        /// <summary>Bans the polygons and links that have any of these tags.</summary>
        public string[] Avoid { get; set; }

        /// <summary>Bans those that lack any of these.</summary>
        public string[] Require { get; set; }
    }

    /// <summary>Each query takes those that it has a use for.</summary>
    public sealed class QueryOptions : Filter
    {
        /// <summary>How far a point may move to the surface, across and in height. Unset, the config says.</summary>
        public (double Across, double Height)? Snap { get; set; }

        public string Planner { get; set; }

        /// <summary>The most nodes that a search may expand. 0 is no limit.</summary>
        public ulong Budget { get; set; }

        /// <summary>Failing the goal, a path goes to the closest point that it can reach.</summary>
        public bool Partial { get; set; }

        /// <summary>A path gets a point wherever the slope changes.</summary>
        public bool FollowGround { get; set; }

        /// <summary>The nearest point is not above the one that was given.</summary>
        public bool Downward { get; set; }

        /// <summary>The nearest point is on this island.</summary>
        public uint? Island { get; set; }

        /// <summary>Random points can be reached from their centre.</summary>
        public bool Reachable { get; set; }

        /// <summary>An earlier answer, which stands for the query's own start, and is not snapped.</summary>
        public Place? Start { get; set; }

        /// <summary>The same for its goal.</summary>
        public Place? Goal { get; set; }
    }

    /// <summary>A query's options as the library takes them. Without any, it allocates nothing.</summary>
    internal unsafe struct Query : System.IDisposable
    {
        readonly Call call;

        public readonly COptions* Options;

        public Query(QueryOptions given)
        {
            call = given != null ? new Call() : null;
            Options = null;
            if (given == null) return;
            var full = new CFullOptions();
            full.Basic.Flags = (given.Partial ? 1u : 0) | (given.FollowGround ? 2u : 0) | (given.Downward ? 4u : 0) |
                (given.Island != null ? 8u : 0) | (given.Reachable ? 16u : 0) | (given.Snap != null ? 32u : 0) | 64u;
            full.Basic.Island = given.Island ?? 0;
            full.Basic.SnapAcross = given.Snap?.Across ?? 0;
            full.Basic.SnapHeight = given.Snap?.Height ?? 0;
            full.Basic.Budget = given.Budget;
            full.Basic.Planner = call.Text(given.Planner);
            full.Basic.Costs = call.Costs(given.Costs, out full.Basic.CostCount);
            full.Avoid = call.Texts(given.Avoid, out full.AvoidCount);
            full.Require = call.Texts(given.Require, out full.RequireCount);
            full.Start = Put(call, given.Start);
            full.Goal = Put(call, given.Goal);
            Options = (COptions*)call.Allocate(sizeof(CFullOptions));
            *(CFullOptions*)Options = full;
        }

        static Place* Put(Call call, Place? place)
        {
            if (place == null) return null;
            var copy = (Place*)call.Allocate(sizeof(Place));
            *copy = place.Value;
            return copy;
        }

        public void Dispose() => call?.Dispose();
    }
}
