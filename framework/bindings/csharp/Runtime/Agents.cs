using System;
using System.Collections.Generic;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>What is unset comes from the config's [crowd].</summary>
    public sealed class AgentOptions : Filter
    {
        /// <summary>The agent of one of the crowd's worlds. Unset, it is the first.</summary>
        public string Mesh { get; set; }

        public double? Radius { get; set; }
        public double? Speed { get; set; }
        public double? Acceleration { get; set; }
        public double? ArrivalDistance { get; set; }
        public bool? LeavesOnArrival { get; set; }
        public double StoppingDistance { get; set; }

        /// <summary>The lower gives way.</summary>
        public int Priority { get; set; }

        public uint Layers { get; set; } = 1;

        /// <summary>It walks through agents that are in none of these layers.</summary>
        public uint Avoids { get; set; } = uint.MaxValue;

        /// <summary>It waits at the start of a link until that is completed.</summary>
        public bool ManualLinks { get; set; }

        /// <summary>With no path, it goes to the closest point that it can reach.</summary>
        public bool Partial { get; set; }

        internal static unsafe CAgentOptions* For(Call call, AgentOptions given)
        {
            if (given == null) return null;
            // The library would take a 0 for the default.
            if (given.Speed == 0 || given.Acceleration == 0)
                throw new ArgumentException("an agent's speed or acceleration is 0: pause it instead");
            var options = (CAgentOptions*)call.Allocate(sizeof(CAgentOptions));
            *options = new CAgentOptions
            {
                Flags = (given.Radius != null ? 1u : 0) | (given.ArrivalDistance != null ? 2u : 0) | 4u |
                    (given.LeavesOnArrival == false ? 8u : 0) | (given.LeavesOnArrival == true ? 16u : 0) |
                    (given.ManualLinks ? 32u : 0) | (given.Partial ? 64u : 0),
                Priority = given.Priority,
                Layers = given.Layers,
                Avoids = given.Avoids,
                Radius = given.Radius ?? 0,
                Speed = given.Speed ?? 0,
                Acceleration = given.Acceleration ?? 0,
                ArrivalDistance = given.ArrivalDistance ?? 0,
                StoppingDistance = given.StoppingDistance,
                Mesh = call.Text(given.Mesh),
            };
            options->Costs = call.Costs(given.Costs, out options->CostCount);
            options->Avoid = call.Texts(given.Avoid, out options->AvoidCount);
            options->Require = call.Texts(given.Require, out options->RequireCount);
            return options;
        }
    }

    public enum AgentStatus { Idle, Planning, Walking, OnLink, Arrived, NoPath, OffMesh, Left }

    public struct AgentState
    {
        readonly CAgentState state;

        internal AgentState(CAgentState state) { this.state = state; }

        public uint Id => state.Id;
        public AgentStatus Status => (AgentStatus)state.Status;
        public Place Place => state.Place;
        public Vec3 Position => state.Place.Position;
        public Vec3 Velocity => state.Velocity;
        public Vec3? Destination => state.HasDestination != 0 ? state.Destination : (Vec3?)null;
        public double Radius => state.Radius;

        /// <summary>Along its path, seen from above. Infinity if it has none.</summary>
        public double Remaining => state.Remaining;

        public bool Paused => state.Paused != 0;
        public bool Stuck => state.Stuck != 0;
    }

    public enum EventKind { Arrived, Stuck, NoPath, LinkAhead, LinkEntered, LinkLeft }

    /// <summary>All after the kind is only for the events of a link.</summary>
    public struct CrowdEvent
    {
        public uint Agent;
        public EventKind Kind;
        public Vec3 From, To;
        public string Link, Area;
        public string[] Tags;
        public long? UserId;

        internal static unsafe IReadOnlyList<CrowdEvent> Fill(List<CrowdEvent> list, CEvent* events, UIntPtr count)
        {
            list.Clear();
            for (CEvent* it = events; it != events + Call.Count(count); it++)
            {
                list.Add(new CrowdEvent
                {
                    Agent = it->Agent,
                    Kind = (EventKind)it->Kind,
                    From = it->From,
                    To = it->To,
                    Link = Call.Read(it->Link),
                    Area = Call.Read(it->Area),
                    Tags = it->Link != null ? Call.Read(it->Tags, it->TagCount) : null,
                    UserId = it->Link != null && it->UserId >= 0 ? it->UserId : (long?)null,
                });
            }
            return list;
        }
    }
}
