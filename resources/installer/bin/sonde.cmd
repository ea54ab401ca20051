@echo off
rem The sonde command of the installed app. It runs on the runtime of the app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Sonde.exe" "%~dp0..\app.asar\bin\sonde.mjs" %*
exit /b %errorlevel%
