using System;
using System.Collections.Generic;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>One agent that follows its path, for a game that keeps its characters apart itself.</summary>
    public sealed unsafe class Walker : NativeObject
    {
        readonly WalkerHandle handle;
        readonly List<CrowdEvent> events = new List<CrowdEvent>();

        public Walker(World world, Vec3 position, AgentOptions options = null)
        {
            using (var call = new Call())
                Call.Check(C.navkiln_walker_new(world.Handle, position, AgentOptions.For(call, options), out handle));
        }

        internal override Handle Owned => handle;

        public AgentState State
        {
            get
            {
                CAgentState state;
                Call.Check(C.navkiln_walker_state(handle, out state));
                return new AgentState(state);
            }
        }

        public void SetDestination(Vec3 destination) => Call.Check(C.navkiln_walker_set_destination(handle, destination));
        public void Stop() => Call.Check(C.navkiln_walker_stop(handle));
        public void Warp(Vec3 position) => Call.Check(C.navkiln_walker_warp(handle, position));
        public void CorrectPosition(Vec3 position) => Call.Check(C.navkiln_walker_correct_position(handle, position));
        public void CompleteLink() => Call.Check(C.navkiln_walker_complete_link(handle));

        public void SetOptions(AgentOptions options)
        {
            using (var call = new Call()) Call.Check(C.navkiln_walker_set_options(handle, AgentOptions.For(call, options)));
        }

        /// <summary>Plans if it must, and gives the velocity that it would like for a step of that time.</summary>
        public Vec3 Steer(double seconds)
        {
            Vec3 velocity;
            Call.Check(C.navkiln_walker_steer(handle, seconds, out velocity));
            return velocity;
        }

        /// <summary>Moves along the surface at any velocity, or else along the link that it is on.</summary>
        public IReadOnlyList<CrowdEvent> Move(Vec3 velocity, double seconds)
        {
            CEvent* first;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_walker_move(handle, velocity, seconds, out first, out count));
                return CrowdEvent.Fill(events, first, count);
            }
        }

        /// <summary>Both halves, with its acceleration between them.</summary>
        public IReadOnlyList<CrowdEvent> Step(double seconds)
        {
            CEvent* first;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_walker_step(handle, seconds, out first, out count));
                return CrowdEvent.Fill(events, first, count);
            }
        }

        public Vec3[] Path()
        {
            Vec3* points;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_walker_path(handle, out points, out count));
                return Call.Each(count, i => points[i]);
            }
        }

        public byte[] Save()
        {
            void* bytes;
            UIntPtr size;
            Call.Check(C.navkiln_walker_save(handle, out bytes, out size));
            return Call.Take(bytes, size);
        }

        public void Restore(byte[] saved)
        {
            fixed (byte* bytes = saved) Call.Check(C.navkiln_walker_restore(handle, bytes, Call.Size(saved.Length)));
        }
    }
}
