using System;
using Navkiln.Native;

namespace Navkiln
{
    public static unsafe class Library
    {
        /// <summary>Of the native library that is loaded, such as "1.1.0".</summary>
        public static string Version => Call.Read(C.navkiln_version());

        /// <summary>Raised on the calling thread, after a call that has worked but has something to say.</summary>
        public static event Action<string> Warned;

        internal static void Warn(string message) => Warned?.Invoke(message);
    }

    public enum Failure { BadInput = -1, PluginFailed = -2, OutOfMemory = -3, Other = -4, Cancelled = -5 }

    /// <summary>Its message says where and what, and then how to mend it.</summary>
    public sealed class NavkilnException : Exception
    {
        internal NavkilnException(Failure failure, string message) : base(message) { Failure = failure; }

        public Failure Failure { get; }
    }

    /// <summary>Owns something native. It is freed when it is disposed, or else when it is collected.</summary>
    public abstract class NativeObject : IDisposable
    {
        internal NativeObject() { }

        internal abstract Handle Owned { get; }

        public void Dispose() => Owned.Dispose();
    }
}
