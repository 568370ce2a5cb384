// Prints each native function that the binding imports, which a static link must find.

using System;
using System.Linq;
using System.Reflection;

var methods = typeof(Lookout.World).Assembly.GetTypes()
    .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic));
foreach (MethodInfo method in methods.Where(it => it.Attributes.HasFlag(MethodAttributes.PinvokeImpl)))
    Console.WriteLine(method.Name);
